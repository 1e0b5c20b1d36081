package org.overlapsave.analysis;

import java.util.List;
import java.util.stream.IntStream;

/** Builds a page. All text is escaped; only tags and {@link #raw} are not. */
final class Html {
  private final StringBuilder page = new StringBuilder();

  void raw(String markup) {
    page.append(markup).append('\n');
  }

  /** Adds an element. The tag may have attributes. */
  void element(String tag, String text) {
    String escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    raw("<" + tag + ">" + escaped + "</" + tag.replaceFirst(" .*", "") + ">");
  }

  /** Adds a header and its rows, with figures to the right. */
  void table(List<List<String>> rows) {
    List<String> classes =
        IntStream.range(0, rows.get(0).size())
            .mapToObj(column -> Text.holdsFigures(rows, column) ? "figure" : "name")
            .toList();
    raw("<div class=\"scroll\"><table>");
    for (int i = 0; i < rows.size(); i++) {
      raw(i == 0 ? "<thead><tr>" : "<tr>");
      for (int column = 0; column < classes.size(); column++) {
        String cell = rows.get(i).get(column);
        String style = classes.get(column) + (cell.endsWith(Text.NOISY) ? " noisy" : "");
        element((i == 0 ? "th" : "td") + " class=\"" + style + "\"", cell);
      }
      raw(i == 0 ? "</tr></thead>" : "</tr>");
    }
    raw("</table></div>");
  }

  @Override
  public String toString() {
    return page.toString();
  }
}
