# Writes the influenza example from Bioconductor's qusage (Debian: r-bioc-qusage).
# Run from the project's root: Rscript scripts/data/influenza.R
stopifnot(packageVersion("qusage") == "2.32.0")
data(fluExample, package = "qusage")
stopifnot(identical(colnames(eset.full), flu.meta$SampleID))

write_table <- function(table, connection) {
  write.table(table, connection, sep = "\t", quote = FALSE, row.names = FALSE)
}

# Not ".gz", which some static hosts unpack on the way.
write_table(
  data.frame(gene = rownames(eset.full), round(eset.full, 3), check.names = FALSE),
  gzfile("frontend/public/data/influenza-expression.tsv.gzip", compression = 9)
)
write_table(
  with(flu.meta, data.frame(
    sample = SampleID,
    condition = ifelse(Condition == "sx", "symptomatic", "asymptomatic"),
    hours = Hours.Numeric,
    subject = Subject,
    sex = tolower(Gender),
    age = Age
  )),
  "frontend/public/data/influenza-samples.tsv"
)
