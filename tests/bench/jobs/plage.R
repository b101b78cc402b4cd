# Times the usual tools: Rscript plage.R FOLDER, printing JSON.
suppressPackageStartupMessages({
  library(GSVA)
  library(multtest)
})
folder <- commandArgs(TRUE)[1]
task <- jsonlite::read_json(file.path(folder, "task.json"), simplifyVector = TRUE, simplifyMatrix = FALSE)

read_matrix <- function(name) {
  path <- file.path(folder, name)
  matrix(readBin(path, "double", file.size(path) / 8), ncol = task$samples, byrow = TRUE)
}
values <- read_matrix("genes.f64")
dimnames(values) <- list(seq_len(nrow(values)) - 1, seq_len(task$samples))
sets <- setNames(lapply(task$sets, as.character), seq_along(task$sets))
ours <- read_matrix("scores.f64")
seconds <- function(job) system.time(job)[["elapsed"]]
version <- function(name) paste(name, packageVersion(name))

report <- list(versions = sapply(c("GSVA", "multtest", "data.table"), version, simplify = FALSE))

cores <- BiocParallel::MulticoreParam(2)
time <- seconds(scores <- gsva(values, sets, method = "plage", verbose = FALSE, BPPARAM = cores))
report$plage <- list(seconds = time, difference = max(abs(scores * sign(rowSums(scores * ours)) - ours)))

for (column in names(task$stepDown)) {
  groups <- task$groups[[column]]
  time <- seconds(capture.output(test <- mt.maxT(ours[, groups >= 0], groups[groups >= 0], B = 10000)))
  report[[column]] <- list(seconds = time, difference = max(abs(test$adjp - task$stepDown[[column]][test$index])))
}

table <- file.path(folder, "expression.tsv")
if (file.exists(table)) {
  report$read <- list(seconds = median(replicate(task$repeats, seconds(data.table::fread(table, nThread = 2)))))
}
cat(jsonlite::toJSON(report, auto_unbox = TRUE, digits = NA))
