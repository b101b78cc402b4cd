# Times pvclust's plain bootstrap on both cores: Rscript trees.R FOLDER, printing JSON.
library(pvclust)
folder <- commandArgs(TRUE)[1]
task <- jsonlite::read_json(file.path(folder, "task.json"))
path <- file.path(folder, "tree-scores.f64")
scores <- matrix(readBin(path, "double", file.size(path) / 8), ncol = task$samples, byrow = TRUE)
colnames(scores) <- seq_len(task$samples) - 1

half <- function(seed) {
  pvclust(scores, "average", "euclidean", nboot = task$replicates / 2, r = 1, iseed = seed, quiet = TRUE)
}
seconds <- system.time(fits <- parallel::mclapply(1:2, half, mc.cores = 2))[["elapsed"]]

key <- function(leaves) paste(sort(unlist(leaves)), collapse = " ")
support <- (fits[[1]]$count[[1]] + fits[[2]]$count[[1]]) / task$replicates
names(support) <- sapply(pvclust:::hc2split(fits[[1]]$hclust)$member, function(leaves) key(leaves - 1))
difference <- max(sapply(task$scores, function(node) abs(node$support - support[[key(node$leaves)]])))
report <- list(seconds = seconds, difference = difference, version = paste("pvclust", packageVersion("pvclust")))
cat(jsonlite::toJSON(report, auto_unbox = TRUE, digits = NA))
