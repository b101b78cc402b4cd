# Writes the built-in gene sets from conda-forge's r-msigdbr=7.5.1.
# Run from the project's root: Rscript scripts/data/collections.R PREFIX
msigdb <- new.env()
lazyLoad(file.path(commandArgs(TRUE)[1], "lib/R/library/msigdbr/R/sysdata"), msigdb)

sets <- subset(msigdb$msigdbr_genesets, gs_cat == "H")
members <- merge(msigdb$msigdbr_geneset_genes, msigdb$msigdbr_genes)
genes <- tapply(members$human_gene_symbol, members$gs_id, \(x) paste(sort(unique(x)), collapse = "\t"))
writeLines(
  paste(sets$gs_name, sets$gs_description, genes[sets$gs_id], sep = "\t"),
  gzfile("frontend/public/data/hallmark.gmt.gzip", compression = 9)
)
