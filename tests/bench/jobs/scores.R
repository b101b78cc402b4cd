# Times GSVA: Rscript scores.R FOLDER, printing JSON.
suppressPackageStartupMessages(library(GSVA))
folder <- commandArgs(TRUE)[1]
task <- jsonlite::read_json(file.path(folder, "task.json"), simplifyVector = TRUE, simplifyMatrix = FALSE)

read_matrix <- function(name) {
  path <- file.path(folder, paste0(name, ".f64"))
  matrix(readBin(path, "double", file.size(path) / 8), ncol = task$samples, byrow = TRUE)
}
values <- read_matrix("all-genes")
dimnames(values) <- list(seq_len(nrow(values)) - 1, seq_len(task$samples))
sets <- setNames(lapply(task$sets, as.character), seq_along(task$sets))

report <- lapply(c("ssgsea", "gsva"), function(job) {
  cores <- BiocParallel::MulticoreParam(2)
  time <- system.time(capture.output(scores <- gsva(values, sets, method = job, verbose = FALSE, BPPARAM = cores)))
  list(
    job = job, peer = paste("GSVA", packageVersion("GSVA")),
    seconds = time[["elapsed"]], difference = max(abs(scores - read_matrix(job)))
  )
})
cat(jsonlite::toJSON(report, auto_unbox = TRUE, digits = NA))
