# Computes what estimate_test.c expects: Rscript estimates.R >estimates.inc
# The samples are nanoseconds of a PHP loop over md5(), each from a process of its own on a busy machine.
pairs <- list(
  list(c(12896, 13187), c(25771, 25804)),
  list(c(12581, 12339, 12720, 13119), c(14296, 13467, 14079, 13920)),
  list(c(12795, 12913, 12306, 13124, 13077, 12789, 12859, 12741, 12732, 12536),
       c(13646, 12414, 13034, 8728, 13019, 12973, 10437, 12846, 9633, 12674)),
  list(c(9663, 12731, 11096, 12855, 9398, 12849, 10260, 12708, 8832, 12676),
       c(13897, 17521, 13203, 17654, 13166, 18668, 17867, 13545, 18088, 13358)),
  list(c(12083, 8912, 12410, 12651, 12355, 10497, 12484, 9003, 11977, 9641, 11296, 9053, 13067),
       c(1846, 2071, 2084, 2791, 1871, 2166, 1698, 2150, 1821, 2224, 1684, 2360, 1715))
)

# R has no test of trimmed means. This is Yuen's (1974); where nothing is trimmed, t.test() stands in for it.
trimmed <- function(x) {
  n <- length(x)
  cut <- floor(0.2 * n)
  kept <- n - 2 * cut
  winsorised <- pmin(pmax(x, sort(x)[cut + 1]), sort(x)[n - cut])
  list(mean = mean(x, trim = 0.2), variance = (n - 1) * var(winsorised) / (kept * (kept - 1)), df = kept - 1)
}
outcome <- function(value, variance, df) {
  c(2 * pt(-abs(value) / sqrt(variance), df), value + c(-1, 1) * qt(0.975, df) * sqrt(variance))
}
of_t_test <- function(test) c(test$p.value, test$conf.int)
paired <- function(before, after) {
  if (length(before) < 5) return(of_t_test(t.test(after, before, paired = TRUE)))
  with(trimmed(after - before), outcome(mean, variance, df))
}
unpaired <- function(before, after) {
  if (length(before) < 5) return(of_t_test(t.test(after, before)))
  a <- trimmed(before)
  b <- trimmed(after)
  variance <- a$variance + b$variance
  outcome(b$mean - a$mean, variance, variance^2 / (a$variance^2 / a$df + b$variance^2 / b$df))
}

braced <- function(x) paste0("{", paste(sprintf("%.15g", x), collapse = ", "), "}")
cat("/* Written by estimates.R with ", R.version.string, ". */\n", sep = "")
cat("static const struct recording recordings[] = {\n")
raw <- c()
for (pair in pairs) {
  before <- log(pair[[1]])
  after <- log(pair[[2]])
  raw <- c(raw, paired(before, after)[1], unpaired(before, after)[1])
  cat(sprintf("\t{%d, %s,\n\t\t%s,\n\t\t%s,\n\t\t%s},\n", length(before), braced(pair[[1]]), braced(pair[[2]]),
    braced(paired(before, after)), braced(unpaired(before, after))))
}
cat("};\nstatic const double corrected[] = ", braced(p.adjust(raw, "holm")), ";\n", sep = "")
cat("static const struct quantile quantiles[] = {\n")
for (df in c(1, 2.5, 5, 30, 5000)) for (tails in c(0.9, 0.05, 1e-7))
  cat("\t", braced(c(df, tails, qt(tails / 2, df, lower.tail = FALSE))), ",\n", sep = "")
cat("};\n")
