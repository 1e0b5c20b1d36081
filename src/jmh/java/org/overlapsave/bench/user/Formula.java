package org.overlapsave.bench.user;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongBinaryOperator;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import org.overlapsave.model.InputException;

/**
 * A whole number that a user's kernel file computes from a point's sizes, written as in C: {@code
 * ceil_div(length, 4) * 2}. A comparison gives 1 or 0.
 */
final class Formula {
  private static final int MOST_CHARACTERS = 500;
  private static final Pattern TOKEN = Pattern.compile("\\w+|[<>=!]=|&&|\\|\\||\\S");

  /** The operators, from the weakest binding to the strongest. */
  private static final List<Map<String, LongBinaryOperator>> OPERATORS =
      List.of(
          Map.of("||", (a, b) -> truth(a != 0 || b != 0)),
          Map.of("&&", (a, b) -> truth(a != 0 && b != 0)),
          Map.of("==", (a, b) -> truth(a == b), "!=", (a, b) -> truth(a != b)),
          Map.of(
              "<",
              (a, b) -> truth(a < b),
              "<=",
              (a, b) -> truth(a <= b),
              ">",
              (a, b) -> truth(a > b),
              ">=",
              (a, b) -> truth(a >= b)),
          Map.of("+", Math::addExact, "-", Math::subtractExact),
          Map.of("*", Math::multiplyExact, "/", (a, b) -> a / b, "%", (a, b) -> a % b));

  private static final Map<String, LongBinaryOperator> FUNCTIONS =
      Map.of("min", Math::min, "max", Math::max, "ceil_div", (a, b) -> -Math.floorDiv(-a, b));

  private final Deque<String> tokens = new ArrayDeque<>();
  private final List<String> names;

  /** A parsed formula, which takes the value of each name. */
  interface Term extends ToLongFunction<Map<String, Long>> {}

  private Formula(String text, List<String> names) {
    this.names = names;
    TOKEN.matcher(text).results().forEach(token -> tokens.add(token.group()));
  }

  /**
   * Reads formulas with commas between them.
   *
   * @throws InputException if they are not well formed, or use another name
   */
  static List<Term> parse(String text, List<String> names) {
    if (text.length() > MOST_CHARACTERS) {
      throw new InputException("a line of formulas has at most %d characters", MOST_CHARACTERS);
    }
    Formula parser = new Formula(text, names);
    List<Term> terms = new ArrayList<>(List.of(parser.operation(0)));
    while (!parser.tokens.isEmpty()) {
      parser.expect(",");
      terms.add(parser.operation(0));
    }
    return terms;
  }

  private Term operation(int level) {
    if (level == OPERATORS.size()) {
      return operand();
    }
    Term term = operation(level + 1);
    while (!tokens.isEmpty() && OPERATORS.get(level).containsKey(tokens.peek())) {
      LongBinaryOperator operator =
          Objects.requireNonNull(OPERATORS.get(level).get(tokens.remove()));
      term = apply(operator, term, operation(level + 1));
    }
    return term;
  }

  private Term operand() {
    String token = Objects.requireNonNullElse(tokens.poll(), "");
    LongBinaryOperator function = FUNCTIONS.get(token);
    if (token.matches("\\d{1,18}")) {
      long number = Long.parseLong(token);
      return values -> number;
    } else if (names.contains(token)) {
      return values -> Objects.requireNonNull(values.get(token));
    } else if (token.equals("(")) {
      return operationBefore(")");
    } else if (function != null) {
      expect("(");
      return apply(function, operationBefore(","), operationBefore(")"));
    }
    throw new InputException(
        "'%s' stands where a number or one of %s should be", token, String.join(", ", names));
  }

  private Term operationBefore(String end) {
    Term term = operation(0);
    expect(end);
    return term;
  }

  private void expect(String token) {
    String found = Objects.requireNonNullElse(tokens.poll(), "");
    if (!found.equals(token)) {
      throw new InputException("'%s' stands where '%s' should be", found, token);
    }
  }

  private static Term apply(LongBinaryOperator operator, Term left, Term right) {
    return values -> operator.applyAsLong(left.applyAsLong(values), right.applyAsLong(values));
  }

  private static long truth(boolean value) {
    return value ? 1 : 0;
  }
}
