# Times Fisher signatures on both cores: Rscript signatures.R FOLDER, printing JSON.
library(Matrix)
folder <- commandArgs(TRUE)[1]
task <- jsonlite::read_json(file.path(folder, "task.json"), simplifyVector = TRUE, simplifyMatrix = FALSE)
read_doubles <- function(name) readBin(file.path(folder, name), "double", file.size(file.path(folder, name)) / 8)
ratios <- matrix(read_doubles("ratios.f64"), ncol = task$samples)
genes <- nrow(ratios)
sizes <- lengths(task$sets)
members <- sparseMatrix(rep(seq_along(sizes), sizes), unlist(task$sets) + 1, x = 1, dims = c(length(sizes), genes))

signatures <- function(columns) {
  changes <- lapply(columns, function(j) {
    x <- ratios[, j]
    x <- x - sum(x) / genes
    rows <- which(abs(x) > 2 * sqrt(drop(crossprod(x)) / (genes - 1)))
    list(rows = rows, x = x[rows])
  })
  marked <- vapply(changes, function(each) length(each$rows), 0L)
  changed <- new("dgCMatrix",
    i = unlist(lapply(changes, `[[`, "rows")) - 1L, p = c(0L, cumsum(marked)),
    x = unlist(lapply(changes, `[[`, "x")), Dim = c(genes, length(columns))
  )
  sums <- as.matrix(members %*% changed)
  changed@x[] <- 1
  hits <- as.vector(members %*% changed)
  marked <- rep(marked, each = length(sizes))
  p <- matrix(phyper(hits - 1, marked, genes - marked, sizes, lower.tail = FALSE), length(sizes))
  log10(apply(p, 2, p.adjust, "BH")) * (2 * (sums < 0) - 1)
}

halves <- parallel::splitIndices(task$samples, 2)
job <- function() do.call(cbind, parallel::mclapply(halves, signatures, mc.cores = 2))
# Once here, so that the forked processes find R's methods loaded and compiled.
invisible(signatures(1:2))
pef <- job()
seconds <- median(replicate(task$repeats, system.time(job(), gcFirst = TRUE)[["elapsed"]]))
cat(jsonlite::toJSON(list(
  name = paste("Matrix", packageVersion("Matrix"), "and phyper"), seconds = seconds,
  difference = max(abs(pef - read_doubles("pef.f64")))
), auto_unbox = TRUE, digits = NA))
