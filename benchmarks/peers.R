# Times one call of an R package, as timing.py times ours. peers.py passes the job as JSON, and
# reads the last line printed. Starting R, loading packages and reading the data are not timed.

if (!requireNamespace("jsonlite", quietly = TRUE)) {
  cat('{"needs": "the R package jsonlite"}\n')
  quit()
}
job <- jsonlite::fromJSON(commandArgs(trailingOnly = TRUE))
answer <- function(...) {
  cat("\n", jsonlite::toJSON(list(...), auto_unbox = TRUE, digits = NA), "\n", sep = "")
  quit()
}

# Each call returns its directions as columns.
calls <- list(
  dr = list(packages = "dr", run = function(X, y, d, ...) {
    dr(y ~ X, numdir = d, ...)$evectors[, seq_len(d)]
  }),
  psvmSDR = list(packages = "psvmSDR", run = function(X, y, d, ...) {
    psdr(X, y, ...)$evectors[, seq_len(d)]
  }),
  MAVE = list(packages = "MAVE", run = function(X, y, d, method) {
    if (is.numeric(d)) {
      return(mave.compute(X, y, method = method, max.dim = d)$dir[[d]])
    }
    fit <- mave.dim(mave.compute(X, y, method = method))
    fit$dir[[fit$dim.min]]
  }),
  LassoSIR = list(packages = "LassoSIR", run = function(X, y, d) {
    LassoSIR(X, y, H = 10, no.dim = d)$beta
  }),
  SEAS = list(packages = c("msda", "energy"), run = function(X, y, d) {
    rows <- order(y)
    cv.seas(X[rows, ], y[rows], d = d, type = "sir")$beta
  })
)
call <- calls[[job$call]]
for (package in call$packages) {
  if (!suppressMessages(require(package, character.only = TRUE, quietly = TRUE))) {
    answer(needs = paste("the R package", package))
  }
}
if (job$call == "SEAS") {
  sources <- file.path(job$seas, c("utility.R", "seas.R"))
  if (!all(file.exists(sources))) answer(needs = "--seas")
  for (file in sources) source(file)
  peer <- "SEAS"
} else {
  peer <- paste(job$call, packageVersion(job$call))
}

data <- matrix(readBin(job$data, "double", file.size(job$data) / 8), nrow = job$n)
arguments <- c(list(X = data[, -ncol(data)], y = data[, ncol(data)]), job$settings)
cpu_seconds <- function() sum(proc.time()[c("user.self", "sys.self")])
set.seed(1)
means <- c()
opened <- cpu_seconds()
# A second batch leaves out R's own compiling, which is no part of a call that takes seconds.
while (cpu_seconds() - opened < if (length(means) < 2) 2 else 0.4) {
  started <- cpu_seconds()
  runs <- 0
  while (runs == 0 || cpu_seconds() - started < job$batch) {
    directions <- suppressWarnings(do.call(call$run, arguments))
    runs <- runs + 1
  }
  means <- c(means, (cpu_seconds() - started) / runs)
}
answer(peer = paste0("R's ", peer), seconds = min(means), directions = t(as.matrix(directions)))
