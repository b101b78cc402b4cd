# Writes the built-in gene sets from r-msigdbr, with the names of GO terms from GO.db.
# Run from the project's root: Rscript scripts/data/collections.R PREFIX
#
# A file's first line lists its genes, the commonest first. Every other line is a set: name,
# title, description and members. Each member is one character, whose code is 32 plus the
# distance from the previous member in the list of genes. frontend/study/shipped.ts reads it.
source("scripts/data/common.R")
stopifnot(packageVersion("GO.db") == "3.16.0")
msigdb <- package_tables("msigdbr", "7.5.1")

write_collection <- function(name, sets, titles, descriptions) {
  stopifnot(!anyNA(titles), !grepl("[\t\n]", c(titles, descriptions)))
  members <- subset(msigdb$msigdbr_geneset_genes, gs_id %in% sets$gs_id)
  symbols <- with(msigdb$msigdbr_genes, human_gene_symbol[match(members$gene_id, gene_id)])
  members <- lapply(split(symbols, members$gs_id), unique)[sets$gs_id]
  uses <- table(unlist(members))
  genes <- names(uses)[order(-uses, names(uses), method = "radix")]
  coded <- sapply(members, \(set) intToUtf8(32 + diff(c(0, sort(match(set, genes))))))
  write_shipped(
    c(paste(genes, collapse = "\t"), paste(sets$gs_name, titles, descriptions, coded, sep = "\t")),
    paste0(name, ".sets")
  )
}

# Leaves "mRNA", "cAMP" and "p53" alone.
capitalise <- function(text) sub("^([a-z])(?![a-z]?[A-Z0-9])", "\\U\\1", text, perl = TRUE)

# MSigDB has only capitals for these.
hallmark_titles <- function(names) {
  spelled <- c(
    "DNA repair", "E2F targets", "Epithelial-mesenchymal transition", "IL-2/STAT5 signaling",
    "IL-6/JAK/STAT3 signaling", "G2/M checkpoint", "mTORC1 signaling", "MYC targets V1",
    "MYC targets V2", "p53 pathway", "PI3K/AKT/mTOR signaling", "TGF-beta signaling",
    "Wnt/beta-catenin signaling", "Estrogen response (early)", "Estrogen response (late)",
    "KRAS signaling (up)", "UV response (up)",
    KRAS_SIGNALING_DN = "KRAS signaling (down)", UV_RESPONSE_DN = "UV response (down)",
    TNFA_SIGNALING_VIA_NFKB = "TNF-alpha signaling via NF-kB"
  )
  letters_of <- \(text) gsub("[^A-Z0-9]", "", toupper(text))
  names <- sub("HALLMARK_", "", names)
  found <- match(letters_of(ifelse(names(spelled) == "", spelled, names(spelled))), letters_of(names))
  stopifnot(!anyNA(found))
  replace(capitalise(tolower(gsub("_", " ", names))), found, spelled)
}

go_titles <- function(ids) {
  terms <- DBI::dbGetQuery(GO.db::GO_dbconn(), "
    SELECT go_id, term FROM go_term UNION ALL SELECT go_id, term FROM go_obsolete
    UNION ALL SELECT secondary, term FROM go_synonym JOIN go_term USING (_id)")
  capitalise(sub("^obsolete ", "", terms$term[match(ids, terms$go_id)]))
}

first_sentence <- function(text) {
  text <- sub(" *\\[[^][]*\\]$", "", text)
  sub("(?<!e\\.g|i\\.e| [A-Z])\\. [A-Z].*", ".", text, perl = TRUE)
}

all <- msigdb$msigdbr_genesets
sets <- subset(all, gs_cat == "H")
write_collection("hallmark", sets, hallmark_titles(sets$gs_name), sets$gs_description)

for (name in c("reactome", "wikipathways")) {
  sets <- subset(all, gs_subcat == paste0("CP:", toupper(name)))
  write_collection(name, sets, capitalise(trimws(sets$gs_description)), sets$gs_exact_source)
}

sets <- subset(all, gs_subcat == "GO:BP")
titles <- go_titles(sets$gs_exact_source)
# A term that GO has since merged into another keeps the name it had.
merged <- titles %in% titles[duplicated(titles)] &
  gsub("[^A-Z0-9]", "", toupper(titles)) != gsub("^GOBP|_", "", sets$gs_name)
titles[merged] <- capitalise(tolower(gsub("_", " ", sub("^GOBP_", "", sets$gs_name[merged]))))
write_collection("gobp", sets, titles, paste0(first_sentence(sets$gs_description), " (", sets$gs_exact_source, ")"))
