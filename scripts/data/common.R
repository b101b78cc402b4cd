# What the scripts beside this one share. docs/genes.md says how to install their sources.

# The tables inside a package of the conda environment that the command line names.
package_tables <- function(package, version) {
  folder <- file.path(commandArgs(TRUE)[1], "lib/R/library", package)
  stopifnot(read.dcf(file.path(folder, "DESCRIPTION"), "Version") == version)
  tables <- new.env()
  lazyLoad(file.path(folder, "R/sysdata"), tables)
  eapply(tables, as.data.frame)
}

# Not ".gz", which some static hosts unpack on the way.
write_shipped <- function(lines, name) {
  connection <- gzfile(file.path("frontend/public/data", paste0(name, ".gzip")), "wb", compression = 9)
  writeLines(enc2utf8(lines), connection, useBytes = TRUE)
  close(connection)
}
