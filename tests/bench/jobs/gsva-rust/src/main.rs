//! Times gsva-rust: time-gsva-rust FOLDER METHOD SAMPLES, printing JSON.
use ::gsva::{gsva, ssgsea, ExprMatrix, GeneSets, GsvaParams, SsgseaParams};
use std::{env, fs, time::Instant};

fn main() {
    let args: Vec<String> = env::args().collect();
    let (folder, method, samples) = (&args[1], &args[2], args[3].parse::<usize>().unwrap());
    let doubles = |name: &str| -> Vec<f64> {
        let bytes = fs::read(format!("{folder}/{name}.f64")).unwrap();
        bytes.chunks(8).map(|b| f64::from_le_bytes(b.try_into().unwrap())).collect()
    };
    let names = |count: usize| (0..count).map(|i| i.to_string()).collect();
    let values = doubles("all-genes");
    let matrix = ExprMatrix::new(names(values.len() / samples), names(samples), values);
    let sets = GeneSets::from_gmt(&fs::read_to_string(format!("{folder}/rows.gmt")).unwrap());

    // The faster of two runs, so that one of them is warm.
    let (mut seconds, mut difference) = (f64::INFINITY, 0.0);
    for _ in 0..2 {
        let start = Instant::now();
        let result = match method.as_str() {
            "gsva" => gsva(&matrix, &sets, &GsvaParams::default()),
            _ => ssgsea(&matrix, &sets, &SsgseaParams::default()),
        };
        seconds = seconds.min(start.elapsed().as_secs_f64());
        let gaps = result.scores.iter().zip(doubles(method)).map(|(a, b)| (a - b).abs());
        difference = gaps.max_by(f64::total_cmp).unwrap();
    }
    println!("{{\"seconds\": {seconds}, \"difference\": {difference:e}}}");
}
