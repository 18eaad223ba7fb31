package sots.replayd.save;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import sots.replayd.store.Refusal;

/**
 * A file in the notation that {@code layout.txt} explains. Only types and nesting become hints: order, counts and
 * conditions are passed over, because a real save may not keep to them.
 */
final class Layout {
    private static final String BRACKETS = "{}[]()";
    // Definitions that each use the next one twice would otherwise take exponential time.
    private static final int MOST_ITEMS = 100_000;

    private record Lexeme(String text, int line) {}

    private final String name;
    private final List<Lexeme> tokens = new ArrayList<>();
    private final Map<String, Integer> definitions = new HashMap<>();
    private final Set<String> used = new HashSet<>();
    private final Hint hints;
    private int expanded;
    private int depth;

    Layout(String name, String text) {
        this.name = name;
        int number = 0;
        for (String line : text.replace('\uFEFF', ' ').split("\n", -1)) {
            number++;
            int comment = line.indexOf('#');
            String code = comment < 0 ? line : line.substring(0, comment);
            StringTokenizer words = new StringTokenizer(code, " \t\r{}[]()", true);
            while (words.hasMoreTokens()) {
                add(new Lexeme(words.nextToken(), number));
            }
        }
        this.hints = expandAll();
    }

    private void add(Lexeme token) {
        if (token.text.isBlank()) {
            return;
        }
        if (token.text.equals("=") && !tokens.isEmpty()) {
            String defined = text(tokens.size() - 1);
            if (definitions.put(defined, tokens.size() + 1) != null) {
                throw error(tokens.size() - 1, "'" + defined + "' is defined twice; join the two");
            }
        }
        tokens.add(token);
    }

    /** The file without its comments and spacing. */
    String essence() {
        StringBuilder essence = new StringBuilder();
        for (Lexeme token : tokens) {
            essence.append(token.text).append(' ');
        }
        return essence.toString();
    }

    /** The hints for the top level of a save. Callers copy from them, and never change them. */
    Hint hints() {
        return hints;
    }

    private Hint expandAll() {
        if (!text(1).equals("=")) {
            throw error(0, "expected 'save = ' first, found '" + text(0) + "'");
        }
        Hint top = new Hint();
        expand("save", 0, top, new HashSet<>());
        for (int at = 0; at < tokens.size(); at++) {
            if (text(at + 1).equals("=") && !used.contains(text(at))) {
                throw error(at, "'" + text(at) + "' is never used; write @" + text(at) + " where it belongs in 'save'");
            }
        }
        return top;
    }

    private void expand(String definition, int usedAt, Hint into, Set<String> open) {
        Integer start = definitions.get(definition);
        if (start == null) {
            throw error(usedAt, "expected a line that starts with '" + definition + " = ', found none");
        }
        if (!open.add(definition)) {
            throw error(usedAt, "'" + definition + "' contains itself");
        }
        used.add(definition);
        items(start, "", into, open);
        open.remove(definition);
    }

    /** Reads items up to {@code closer}, which is empty for the end of a definition. Returns the next position. */
    private int items(int start, String closer, Hint into, Set<String> open) {
        if (++depth > SaveLimits.DEPTH) {
            throw error(start - 1, "the hints go past the limit of " + SaveLimits.DEPTH + " levels");
        }
        int at = start;
        while (true) {
            String word = text(at + 1).equals("=") ? "" : text(at);
            if (word.equals(closer)) {
                depth--;
                return at + 1;
            }
            if (word.isEmpty()) {
                throw error(start - 1, "'" + text(start - 1) + "' is never closed");
            }
            if (BRACKETS.contains(word)) {
                throw error(at, "expected an item, found '" + word + "'");
            }
            if (++expanded > MOST_ITEMS) {
                throw error(at, "the hints go past the limit of " + MOST_ITEMS + " items");
            }
            at = item(at, word.startsWith("~") ? word.substring(1) : word, into, open);
        }
    }

    private int item(int at, String word, Hint into, Set<String> open) {
        return switch (text(at + 1)) {
            case "{" -> items(at + 2, "}", into.addFrame(word), open);
            case "[" -> {
                Hint list = into.addFrame(word);
                list.addLeaf(".", Kind.I32);
                yield items(at + 2, "]", list, open);
            }
            case "(" -> {
                if (word.endsWith("*") || word.endsWith("?")) {
                    into.addLeaf(word.substring(0, word.length() - 1), word.endsWith("*") ? Kind.I32 : Kind.BOOL);
                }
                yield items(at + 2, ")", into, open);
            }
            default -> {
                if (word.startsWith("@")) {
                    expand(word.substring(1), at, into, open);
                } else {
                    leaf(at, word, into);
                }
                yield at + 1;
            }
        };
    }

    private void leaf(int at, String word, Hint into) {
        int colon = word.lastIndexOf(':');
        Kind kind = switch (colon < 1 ? "" : Hint.key(word.substring(colon + 1))) {
            case "bool" -> Kind.BOOL;
            case "i32" -> Kind.I32;
            case "f32" -> Kind.F32;
            case "i64" -> Kind.I64;
            case "str" -> Kind.STRING;
            case "raw" -> Kind.RAW;
            default -> throw error(at, "expected Tag:bool, i32, f32, i64, str or raw, found '" + word + "'");
        };
        into.addLeaf(word.substring(0, colon), kind);
    }

    private String text(int at) {
        return at < tokens.size() ? tokens.get(at).text : "";
    }

    private Refusal error(int at, String problem) {
        return new Refusal(name + ":" + (at < tokens.size() ? tokens.get(at).line : 1) + ": " + problem);
    }
}
