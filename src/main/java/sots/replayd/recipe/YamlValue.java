package sots.replayd.recipe;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import sots.replayd.store.Refusal;

/** A YAML value that knows its line, so that a wrong one can say where it is. */
record YamlValue(String file, Node node) {
    record Fields(YamlValue parent, Map<String, YamlValue> values) {
        YamlValue required(String key) {
            return optional(key).orElseThrow(() -> parent.error(key + " is missing"));
        }

        Optional<YamlValue> optional(String key) {
            return Optional.ofNullable(values.get(key));
        }
    }

    String where() {
        return file + ":" + (node.getStartMark().getLine() + 1);
    }

    Refusal error(String problem) {
        return new Refusal(where() + ": " + problem);
    }

    Fields fields(List<String> allowed) {
        if (!(node instanceof MappingNode mapping)) {
            throw error("expected keys with values, from " + allowed);
        }
        Map<String, YamlValue> values = new HashMap<>();
        for (NodeTuple pair : mapping.getValue()) {
            YamlValue key = new YamlValue(file, pair.getKeyNode());
            String name = key.text().toLowerCase(Locale.ROOT);
            if (!allowed.contains(name)) {
                throw key.error("unknown key \"" + key.text() + "\"; expected one of " + allowed);
            }
            if (values.put(name, new YamlValue(file, pair.getValueNode())) != null) {
                throw key.error(name + " is given twice");
            }
        }
        return new Fields(this, values);
    }

    boolean isList() {
        return node instanceof SequenceNode;
    }

    /** A key with nothing after it is an empty list. */
    List<YamlValue> items() {
        if (node instanceof SequenceNode sequence) {
            return sequence.getValue().stream()
                    .map(item -> new YamlValue(file, item))
                    .toList();
        }
        if (node instanceof ScalarNode scalar && scalar.getValue().isEmpty()) {
            return List.of();
        }
        throw error("expected a list");
    }

    String text() {
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue();
        }
        throw error("expected a single value");
    }

    String matching(String pattern, String expected) {
        if (!text().matches(pattern)) {
            throw error("expected " + expected + ", found \"" + text() + "\"");
        }
        return text();
    }

    int number() {
        return Integer.parseInt(matching("\\d{1,6}", "a whole number"));
    }

    boolean flag() {
        return Boolean.parseBoolean(matching("(?i)true|false", "true or false"));
    }

    <E extends Enum<E>> E oneOf(Class<E> type) {
        String words = EnumSet.allOf(type).stream()
                .map(Enum::name)
                .collect(Collectors.joining("|"))
                .toLowerCase(Locale.ROOT);
        return Enum.valueOf(type, matching("(?i)" + words, words).toUpperCase(Locale.ROOT));
    }
}
