# Writes the two vaccine examples from Bioconductor's qusage (Debian: r-bioc-qusage).
# Run from the project's root: Rscript scripts/data/vaccine.R
source("scripts/data/common.R")
stopifnot(packageVersion("qusage") == "2.32.0")
data(fluVaccine, package = "qusage")

as_lines <- function(table) {
  c(paste(names(table), collapse = "\t"), do.call(paste, c(table, sep = "\t")))
}

for (series in names(fluVaccine$esets)) {
  values <- fluVaccine$esets[[series]]
  sheet <- fluVaccine$phenoData[[series]]
  stopifnot(identical(colnames(values), paste(sheet$subjectId, sheet$bloodDrawDay, sep = ".")))
  write_shipped(
    as_lines(data.frame(gene = rownames(values), round(values, 3), check.names = FALSE)),
    paste0(series, "-expression.tsv")
  )
  writeLines(
    as_lines(with(sheet, data.frame(
      sample = colnames(values),
      visit = ifelse(bloodDrawDay == "d0", "before", "day 7"),
      subject = subjectId,
      response = responder
    ))),
    file.path("frontend/public/data", paste0(series, "-samples.tsv"))
  )
}
