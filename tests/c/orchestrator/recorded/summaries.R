# Computes what summary_test.c expects: Rscript summaries.R >summaries.inc
lines <- grep("^#", readLines("samples.txt"), invert = TRUE, value = TRUE)
rows <- lapply(strsplit(lines, " "), as.numeric)
braced <- function(x) paste0("{", paste(sprintf("%.15g", x), collapse = ", "), "}")
moments <- function(x) c(mean(x), sd(x))

cat("/* Made by summaries.R. */\nstatic const struct recording recordings[] = {\n")
for (row in rows) {
  x <- row[-1]
  q <- quantile(x)
  tukey <- (x < q[2] - 1.5 * IQR(x) | x > q[4] + 1.5 * IQR(x)) & abs(x - median(x)) > 0.02 * median(x)
  ranged <- abs(x - mean(x)) > 1.5 * sd(x)
  cat(sprintf("\t{%d, %d, %s,\n\t\t%s, %.15g, %s,\n\t\t{%d, %s}, {%d, %s}},\n", row[1], length(x), braced(x),
    braced(q), mad(x, constant = 1), braced(moments(x)),
    sum(tukey), braced(moments(x[!tukey])), sum(ranged), braced(moments(x[!ranged]))))
}
sized <- Filter(function(row) row[1] > 0, rows)
fit <- lm(log(sapply(sized, function(row) median(row[-1]))) ~ log(sapply(sized, function(row) row[1])))
cat("};\nstatic const struct power_law growth = ", braced(c(coef(fit)[2], summary(fit)$r.squared)), ";\n", sep = "")
