# Repeats the report's main tests from the tables in data/, and fits a mixed model to each.
# Run it with: Rscript analysis.R

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
if (length(script) == 1) setwd(dirname(gsub("~+~", " ", script, fixed = TRUE)))
options(width = 200)

DRAWS <- 10000
ALPHA <- 0.05
SAME <- 1e-9

# Everything is read as text, so that no name is taken for a number.
read_table <- function(...) {
  read.csv(file.path(...), colClasses = "character", na.strings = "", encoding = "UTF-8")
}
num <- as.numeric
yes <- function(flag) flag %in% "1"

tests <- read_table("tests", "tests.csv")
terms <- read_table("tests", "terms.csv")
items <- read_table("tests", "items.csv")
matches <- read_table("data", "matches.csv")
moves <- read_table("data", "moves.csv")
trials <- read_table("data", "trials.csv")
ratings <- read_table("data", "ratings.csv")
answers <- read_table("data", "answers.csv")
machine <- rbind(
  read_table("data", "baseline.csv")[c("match_id", "score")],
  read_table("data", "baseline_intervals.csv")[c("match_id", "score")]
)

# ---- The outcomes, each as a vector that is named by the rows of terms.csv

by_match <- function(table, values) setNames(values, table$match_id)
by_ply <- function(table, values) setNames(values, paste(table$match_id, table$ply, sep = ":"))
percent <- function(flag) 100 * num(flag)
followed <- by_match(trials, percent(trials$move == trials$advice))

of_play <- function(outcome) {
  switch(outcome,
    score = c(by_match(matches, num(matches$score)), by_match(machine, num(machine$score))),
    accuracy = c(
      by_match(trials, percent(trials$right)),
      setNames(percent(trials$first_right), sprintf("%s:first", trials$match_id))
    ),
    loss = c(by_match(matches, num(matches$mean_loss)), by_match(trials, num(trials$loss))),
    sound = c(by_ply(moves, percent(moves$sound)), by_match(trials, percent(trials$sound))),
    time = c(by_ply(moves, num(moves$thinking_seconds)), by_match(trials, num(trials$seconds))),
    reliance = c(by_ply(moves, percent(moves$agreed)), followed),
    "over-reliance" = followed[trials$advice_right %in% "0"],
    "under-reliance" = by_match(trials, 100 - percent(trials$right))[yes(trials$advice_right)]
  )
}

of_scale <- function(test) {
  given <- merge(answers, items[items$test == test$test, ])
  value <- num(given$value)
  value <- ifelse(yes(given$reversed), num(test$lowest) + num(test$highest) - value, value)
  c(tapply(value, paste(given$participant, given$step), mean))
}

observations <- function(test) {
  own <- terms[terms$test == test$test, ]
  rated <- ratings[ratings$rating == test$outcome, ]
  own$value <- switch(test$source,
    play = of_play(test$outcome)[own$row],
    rating = by_ply(rated, num(rated$value))[own$row],
    scale = of_scale(test)[paste(own$unit, own$row)]
  )
  if (anyNA(own$value)) stop("data/ lacks some observations of the test ", test$name)
  own
}

# ---- The permutation tests. A test gives bounds at each of DRAWS levels of confidence

# One group: each unit's value, their range, and the step by which one unit can differ.
group_of <- function(own, test) {
  group <- list(values = 0, low = 0, high = 0, grain = 0)
  for (term in split(own, own$term)) {
    weight <- num(term$weight[1])
    ends <- weight * num(c(test$lowest, test$highest))
    group$values <- group$values + weight * tapply(term$value, term$unit, mean)
    group$low <- group$low + min(ends)
    group$high <- group$high + max(ends)
    group$grain <- group$grain + abs(weight) * num(test$step) * mean(1 / table(term$unit))
  }
  whole_step <- num(test$step) == num(test$highest) - num(test$lowest)
  group$is_share <- whole_step && length(unique(own$term)) == 1
  group$values <- sort(as.vector(group$values))
  group$mean <- mean(group$values)
  # Clopper and Pearson's bound on the share of people who could differ unseen.
  group$unseen <- 1 - (seq_len(DRAWS) / DRAWS)^(1 / length(group$values))
  group
}

total <- function(parts, of) Reduce(`+`, lapply(parts, of))
square_and_add <- function(parts, of) sqrt(total(parts, function(part) pmax(of(part), 0)^2))

bounds_from <- function(groups, sums, sizes) {
  sizes[1] <- 0 # the first draw is the data as it is
  critical <- sort((sums / sizes)[sizes > 0])
  idle <- seq_len(DRAWS - length(critical))
  lowest <- total(groups, function(g) min(g$values) - g$unseen[idle] * (min(g$values) - g$low))
  highest <- total(groups, function(g) max(g$values) + g$unseen[idle] * (g$high - max(g$values)))
  value <- total(groups, function(g) g$mean)
  down <- square_and_add(groups, function(g) g$unseen * min(g$grain, g$mean - g$low))
  up <- square_and_add(groups, function(g) g$unseen * min(g$grain, g$high - g$mean))
  list(
    value = value,
    lows = pmin(c(lowest, critical), value - down),
    highs = pmax(c(highest, rev(critical)), value + up)
  )
}

flip_signs <- function(group) {
  set.seed(1, kind = "Mersenne-Twister")
  sums <- sizes <- numeric(DRAWS)
  for (value in group$values) {
    flipped <- runif(DRAWS) < 0.5
    sums <- sums + flipped * value
    sizes <- sizes + flipped
  }
  bounds <- bounds_from(list(group), sums, sizes)
  if (group$is_share) { # which is skewed, so Wilson's bounds are taken where they are wider
    width <- group$high - group$low
    share <- min(max((group$mean - group$low) / width, 0), 1)
    pull <- qnorm(pmin(seq_len(DRAWS) / DRAWS, 0.5))^2 * group$grain / width / length(group$values)
    half <- sqrt(pull * (share * (1 - share) + pull / 4))
    bounds$lows <- pmin(bounds$lows, group$low + width * (share + pull / 2 - half) / (1 + pull))
    bounds$highs <- pmax(bounds$highs, group$low + width * (share + pull / 2 + half) / (1 + pull))
  }
  bounds
}

# The groups come in pairs, and the values of the second are already negated.
exchange <- function(groups) {
  set.seed(1, kind = "Mersenne-Twister")
  sums <- sizes <- numeric(DRAWS)
  for (pair in seq(1, length(groups), 2)) {
    a <- groups[[pair]]$values
    b <- groups[[pair + 1]]$values
    first <- seq_along(c(a, b)) <= length(a)
    weight <- 1 / length(a) + 1 / length(b)
    for (draw in seq_len(DRAWS)) {
      changed <- (rank(runif(length(first)), ties.method = "first") <= length(a)) != first
      sums[draw] <- sums[draw] + weight * sum(c(a, b)[changed])
      sizes[draw] <- sizes[draw] + weight * sum(changed) / 2
    }
  }
  bounds_from(groups, sums * length(groups) / 2, sizes)
}

bounds_of <- function(groups, permuted) {
  if (permuted) return(exchange(groups))
  parts <- lapply(groups, flip_signs)
  if (length(parts) == 1) return(parts[[1]])
  value <- total(parts, function(part) part$value)
  list(
    value = value,
    lows = value - square_and_add(parts, function(part) part$value - part$lows),
    highs = value + square_and_add(parts, function(part) part$highs - part$value)
  )
}

repeat_test <- function(test, own) {
  groups <- lapply(split(own, num(own$group)), group_of, test)
  bounds <- bounds_of(groups, yes(test$permuted))
  above <- function(null) max(sum(bounds$lows <= null + SAME), 1) / DRAWS
  below <- function(null) max(sum(bounds$highs >= null - SAME), 1) / DRAWS
  clip <- function(x) min(max(x, -num(test$limit)), num(test$limit))
  margin <- num(test$margin)
  place <- round(ALPHA / 2 * DRAWS)
  data.frame(
    value = clip(bounds$value),
    low = clip(min(bounds$lows[place], bounds$value)),
    high = clip(max(bounds$highs[place], bounds$value)),
    p = if (is.na(margin)) min(2 * above(0), 2 * below(0), 1) else max(above(-margin), below(margin)),
    above = above(0),
    below = below(0)
  )
}

adjusted <- function(family, name) {
  holm <- function(p) p.adjust(p, "holm")
  if (name != "hypotheses") return(holm(family$p))
  pmin(2 * holm(family$above), 2 * holm(family$below), 1)
}

if (nrow(tests) == 0) {
  cat("The report has no test to repeat.\n")
  quit(save = "no")
}
each_test <- split(tests, seq_len(nrow(tests)))
observed <- lapply(each_test, observations)
results <- do.call(rbind, Map(repeat_test, each_test, observed))
families <- split(results, tests$family)
results$adjusted_p <- unsplit(Map(adjusted, families, names(families)), tests$family)

figures <- c("value", "low", "high", "p", "adjusted_p")
ours <- as.matrix(results[figures])
reported <- matrix(num(unlist(tests[figures])), nrow(tests))
agrees <- apply(ours == reported | abs(ours - reported) < 1e-6, 1, all)
cat("The main tests\n\n")
print(
  data.frame(tests["name"], exploratory = yes(tests$exploratory), round(ours, 4), as_reported = agrees),
  row.names = FALSE, right = FALSE
)

# ---- The mixed models: a fixed effect for each term, and random ones for people and positions

mixed_model <- function(test, own) {
  own$term <- factor(num(own$term))
  own$position <- by_match(trials, paste(trials$game, trials$position))[sub(":.*", "", own$row)]
  # Scores with a draw among them get the linear model.
  binary <- test$source == "play" && num(test$step) == 100 && all(own$value %in% c(0, 100))
  repeats <- function(x) !anyNA(x) && anyDuplicated(x) > 0 && length(unique(x)) > 1
  random <- c("(1 | unit)"[repeats(own$unit)], "(1 | position)"[repeats(own$position)])
  formula <- reformulate(c("0", "term", random), if (binary) "I(value == 100)" else "value")
  if (length(random) == 0) {
    model <- glm(formula, if (binary) binomial else gaussian, own)
    effects <- coef(model)
  } else {
    model <- if (binary) lme4::glmer(formula, own, binomial) else lme4::lmer(formula, own)
    effects <- lme4::fixef(model)
  }
  weights <- as.vector(tapply(num(own$weight), own$term, mean))
  estimate <- sum(weights * effects)
  error <- sqrt(drop(weights %*% as.matrix(vcov(model)) %*% weights))
  certain <- binary && any(tapply(own$value, own$term, function(x) all(x == x[1])))
  data.frame(
    name = test$name, model = paste(deparse(formula), collapse = ""),
    scale = if (binary) "log odds" else "as measured",
    estimate = round(estimate, 4), error = round(error, 4),
    wald_p = round(2 * pnorm(-abs(estimate / error)), 4),
    note = if (certain) "a cell has no variation, so the log odds are unbounded"
    else if (length(random) > 0 && lme4::isSingular(model)) "a random effect has no variance"
    else ""
  )
}

if (requireNamespace("lme4", quietly = TRUE)) {
  cat("\nMixed models of the single observations, with Wald's test of no difference\n\n")
  of_people <- vapply(observed, function(own) !any(own$unit %in% machine$match_id), TRUE)
  models <- Map(function(test, own) {
    tryCatch(suppressMessages(mixed_model(test, own)), error = function(error) {
      cat(test$name, "cannot be fitted:", conditionMessage(error), "\n")
      NULL
    })
  }, each_test[of_people], observed[of_people])
  if (length(models) > 0) print(do.call(rbind, models), row.names = FALSE, right = FALSE)
} else {
  cat("\nFor the mixed models, install lme4.\n")
}

if (!all(agrees)) stop("these tests differ from the report: ", toString(tests$name[!agrees]))
cat("\nAll", nrow(tests), "tests give the report's figures.\n")
