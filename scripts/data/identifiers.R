# Writes the tables of human, mouse and rat genes, from org.Hs.eg.db, r-babelgene and r-msigdbr.
# Run from the project's root: Rscript scripts/data/identifiers.R PREFIX
#
# Each line is one column of a table, with a cell for each gene and "|" between a cell's values:
# symbols, Entrez IDs (as the step from the one before) and the numbers of Ensembl IDs. Human
# genes then have aliases. Rodent genes have their closest human gene, and the human genes whose
# closest they are, with "=" for their own name. frontend/study/gene-tables.ts reads them.
source("scripts/data/common.R")
stopifnot(packageVersion("org.Hs.eg.db") == "3.16.0")
query <- function(sql) DBI::dbGetQuery(org.Hs.eg.db::org.Hs.eg_dbconn(), sql)
orthologs <- subset(package_tables("babelgene", "22.9")$orthologs_df, taxon_id %in% c(10090, 10116))
msigdb <- unique(package_tables("msigdbr", "7.5.1")$msigdbr_genes[-1])

sorted <- function(table, ...) table[order(..., method = "radix"), ]
first_of <- function(table, column) table[!duplicated(table[[column]]), ]
line <- function(cells) paste(ifelse(is.na(cells), "", cells), collapse = "\t")
gathered <- function(values, owners, genes) {
  line(tapply(values, factor(owners, levels = genes), paste, collapse = "|"))
}
steps <- function(entrez) line(diff(c(0L, entrez)))
ensembl_number <- function(id) sub("^ENS[A-Z]*G0*", "", id)

human <- query("
  SELECT CAST(gene_id AS INTEGER) entrez, symbol, gene_type = 'protein-coding' coding
  FROM genes JOIN gene_info USING (_id) JOIN genetype USING (_id)
  WHERE gene_type != 'biological-region'")
# NCBI calls mitochondrial genes ND1 or COX1, where HGNC, Ensembl and MSigDB have MT-ND1 and MT-CO1.
hgnc <- subset(msigdb, startsWith(human_gene_symbol, "MT-"))
renamed <- match(human$entrez, hgnc$human_entrez_gene)
ncbi_names <- data.frame(entrez = human$entrez, alias = human$symbol)[!is.na(renamed), ]
human$symbol[!is.na(renamed)] <- hgnc$human_gene_symbol[na.omit(renamed)]
human <- first_of(sorted(human, -human$coding, human$entrez), "symbol")

# An Ensembl ID that NCBI links to several genes goes to MSigDB's choice, or else to the first
# protein-coding one.
ensembl <- rbind(
  data.frame(entrez = msigdb$human_entrez_gene, id = msigdb$human_ensembl_gene, from = 1),
  query("SELECT CAST(gene_id AS INTEGER) entrez, ensembl_id id, 2 'from' FROM genes JOIN ensembl USING (_id)")
)
ensembl <- subset(ensembl, entrez %in% human$entrez & grepl("^ENSG", id))
ensembl <- first_of(sorted(ensembl, ensembl$from, match(ensembl$entrez, human$entrez)), "id")
ensembl <- sorted(ensembl, ensembl$id)

aliases <- rbind(
  query("SELECT CAST(gene_id AS INTEGER) entrez, alias_symbol alias FROM genes JOIN alias USING (_id)"),
  data.frame(entrez = msigdb$human_entrez_gene, alias = msigdb$human_gene_symbol),
  ncbi_names
)
aliases$alias <- toupper(aliases$alias)
aliases <- unique(subset(
  aliases,
  entrez %in% human$entrez & !alias %in% toupper(human$symbol) & !grepl("^LOC[0-9]+$", alias) &
    grepl("^[A-Z0-9][A-Z0-9._@-]+$", alias) & grepl("[A-Z]", alias)
))
# NCBI does not tell former symbols from other aliases. A shared alias was a gene's own symbol if
# NCBI, MSigDB or the gene's rodent ortholog still uses it, or if HGNC only lengthened it (SEPT2,
# MARCH1, MARS). COX1 and COX2 stay ambiguous, as most people mean PTGS1 and PTGS2 by them.
symbols <- human$symbol[match(aliases$entrez, human$entrez)]
former <- aliases$alias == sub("^(SEPT)IN|^(MARCH)F|^(.ARS)1$", "\\1\\2\\3", symbols) |
  paste(aliases$entrez, aliases$alias) %in% c(
    with(subset(ncbi_names, !alias %in% c("COX1", "COX2")), paste(entrez, alias)),
    paste(orthologs$human_entrez, toupper(orthologs$symbol)),
    paste(msigdb$human_entrez_gene, toupper(msigdb$human_gene_symbol))
  )
aliases <- aliases[former | !aliases$alias %in% aliases$alias[former], ]
aliases <- sorted(aliases, aliases$alias)

human <- subset(human, !grepl("^LOC[0-9]", symbol) | coding | entrez %in% ensembl$entrez)
human <- sorted(human, human$entrez)
write_shipped(c(
  line(human$symbol),
  steps(human$entrez),
  gathered(ensembl_number(ensembl$id), ensembl$entrez, human$entrez),
  gathered(aliases$alias, aliases$entrez, human$entrez)
), "human.genes")

write_rodent <- function(name, taxon) {
  pairs <- subset(orthologs, taxon_id == taxon & !is.na(symbol) & !is.na(entrez))
  pairs$human <- human$symbol[match(pairs$human_entrez, human$entrez)]
  same <- !is.na(pairs$human) & toupper(pairs$symbol) == pairs$human
  pairs$short <- ifelse(same, "=", pairs$human)
  # Closest: of the same name, or else backed by most of HCOP's sources, and by three at least.
  pairs <- sorted(transform(pairs, same), !same, -pairs$support_n, grepl("^(Gm|LOC)[0-9]", pairs$symbol), pairs$symbol, pairs$human)
  genes <- first_of(first_of(pairs, "symbol"), "entrez")
  genes$ensembl[duplicated(genes$ensembl)] <- NA
  genes <- sorted(genes, genes$entrez)
  pairs <- subset(pairs, !is.na(human) & (same | support_n >= 3) & symbol %in% genes$symbol)
  to_human <- first_of(pairs, "symbol")
  from_human <- first_of(pairs, "human")
  write_shipped(c(
    line(genes$symbol),
    steps(genes$entrez),
    line(ensembl_number(genes$ensembl)),
    gathered(to_human$short, to_human$symbol, genes$symbol),
    gathered(from_human$short, from_human$symbol, genes$symbol)
  ), paste0(name, ".genes"))
}
write_rodent("mouse", 10090)
write_rodent("rat", 10116)
