# Prints, as JSON, how far our results lie from GSVA's: Rscript scores.R FOLDER, where scores.test.js
# left a folder for each run.
suppressPackageStartupMessages(library(GSVA))
differences <- lapply(sort(list.dirs(commandArgs(TRUE)[1], recursive = FALSE)), function(folder) {
  path <- function(name) file.path(folder, name)
  task <- jsonlite::read_json(path("task.json"), simplifyVector = TRUE, simplifyMatrix = FALSE)
  read_matrix <- function(name) {
    matrix(readBin(path(name), "double", file.size(path(name)) / 8), ncol = task$samples, byrow = TRUE)
  }
  values <- read_matrix("values")
  dimnames(values) <- list(seq_len(nrow(values)) - 1, seq_len(task$samples))
  sets <- setNames(lapply(task$sets, as.character), seq_along(task$sets))
  capture.output(scores <- do.call(gsva, c(list(values, sets, verbose = FALSE), task$arguments)))
  found <- list(scores = max(abs(scores - read_matrix("scores"))))
  if (file.exists(path("levels"))) {
    levels <- GSVA:::compute.gene.density(values, seq_len(task$samples), rnaseq = TRUE)
    found$levels <- max(abs(levels - read_matrix("levels")))
  }
  found
})
cat(jsonlite::toJSON(differences, auto_unbox = TRUE, digits = NA))
