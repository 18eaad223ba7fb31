package sots.replayd.checksum;

import java.io.StringReader;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.StreamReader;
import sots.replayd.checksum.AcceptRule.TurnSpan;
import sots.replayd.store.Refusal;

/** Reads a file of rules. Only this class uses YAML, so that a comparison without rules never loads it. */
record AcceptFile(String name) {
    private static final int LONGEST = 1 << 20;
    private static final int MOST_RULES = 10_000;
    private static final List<String> KEYS = List.of("path", "ulps", "turns", "why");
    private static final Pattern TURNS = Pattern.compile("(\\d{1,9})(?: *\\.\\. *(\\d{1,9}))?");
    private static final String EXAMPLE = "- { path: '/Sim/players/*/Maint', why: upkeep is not ported yet }";

    List<AcceptRule> rules(String text) {
        checkCharacters(text);
        Node root = compose(text);
        if (root == null || root.getTag().equals(Tag.NULL)) {
            return List.of();
        }
        if (!(root instanceof SequenceNode list)) {
            throw error(root, "expected a list of rules, each after a dash and a space, such as " + EXAMPLE);
        }
        if (list.getValue().size() > MOST_RULES) {
            throw error(list.getValue().get(MOST_RULES), "more than " + MOST_RULES + " rules; join some with * or **");
        }
        return list.getValue().stream().map(this::rule).toList();
    }

    // The YAML library refuses these characters too, but gives no line.
    private void checkCharacters(String text) {
        if (text.length() > LONGEST) {
            throw error(1, "the file is larger than the limit of 1 MB");
        }
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            if (!lines.get(i).codePoints().allMatch(StreamReader::isPrintable)) {
                throw error(i + 1, "this line holds a control character; remove it");
            }
        }
    }

    private @Nullable Node compose(String text) {
        try {
            return new Yaml(new LoaderOptions()).compose(new StringReader(text));
        } catch (MarkedYAMLException e) {
            int line = e.getProblemMark().getLine() + 1;
            int opened = e.getContextMark() == null ? line : e.getContextMark().getLine() + 1;
            throw error(
                    line,
                    "not YAML: " + e.getProblem() + (opened == line ? "" : ", in what starts on line " + opened)
                            + ". Put the path and the why in single quotes, and write a ' inside them twice");
        } catch (YAMLException e) {
            throw error(1, "not a list of rules: " + e.getMessage());
        }
    }

    private AcceptRule rule(Node node) {
        Map<String, Node> fields = fields(node);
        Node path = fields.get("path");
        if (path == null) {
            throw error(node, "path is missing");
        }
        PathPattern pattern = pattern(path);
        Node why = fields.get("why");
        if (why == null || text(why).isBlank()) {
            throw error(why == null ? node : why, "why is required; say why this difference is acceptable");
        }
        Node ulps = fields.get("ulps");
        Node turns = fields.get("turns");
        return new AcceptRule(
                line(node),
                text(path),
                pattern,
                ulps == null ? null : ulps(ulps),
                turns == null ? null : turns(turns),
                text(why).replaceAll("\\s+", " "));
    }

    private Map<String, Node> fields(Node node) {
        if (!(node instanceof MappingNode mapping)) {
            throw error(node, "expected a rule, such as " + EXAMPLE);
        }
        Map<String, Node> fields = new HashMap<>();
        for (NodeTuple pair : mapping.getValue()) {
            Node key = pair.getKeyNode();
            String word = text(key).toLowerCase(Locale.ROOT);
            if (!KEYS.contains(word)) {
                throw error(
                        key,
                        "unknown key \"" + text(key) + "\"; expected one of " + KEYS
                                + ". A space must follow each colon, and a value with a comma needs quotes");
            }
            if (fields.put(word, pair.getValueNode()) != null) {
                throw error(key, word + " is given twice; each rule starts with a dash of its own");
            }
        }
        return fields;
    }

    private PathPattern pattern(Node node) {
        String path = text(node);
        try {
            return AcceptRule.allowedPattern(path);
        } catch (Refusal refusal) {
            throw error(node, String.valueOf(refusal.getMessage()));
        }
    }

    private long ulps(Node node) {
        if (!text(node).matches("\\d{1,18}")) {
            throw error(node, "ulps must be a whole number from 0 up, found \"" + text(node) + "\"");
        }
        return Long.parseLong(text(node));
    }

    private TurnSpan turns(Node node) {
        Matcher span = TURNS.matcher(text(node));
        if (!span.matches()) {
            throw error(node, "turns must be like 37 or 37..40, found \"" + text(node) + "\"");
        }
        int first = Integer.parseInt(span.group(1));
        int last = span.group(2) == null ? first : Integer.parseInt(span.group(2));
        if (last < first) {
            throw error(node, "turns " + text(node) + " ends before it starts");
        }
        return new TurnSpan(first, last);
    }

    private String text(Node node) {
        if (!(node instanceof ScalarNode scalar)) {
            throw error(node, "expected a single value, not a list or keys; a range of turns is written 37..40");
        }
        return scalar.getTag().equals(Tag.NULL) ? "" : scalar.getValue().strip();
    }

    private static int line(Node node) {
        return node.getStartMark().getLine() + 1;
    }

    private Refusal error(Node node, String problem) {
        return error(line(node), problem);
    }

    private Refusal error(int line, String problem) {
        return new Refusal(name + ":" + line + ": " + problem);
    }
}
