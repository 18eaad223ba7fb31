package sots.replayd.checksum;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A place in a save, with one segment for each level of the tree. {@link #toString} gives the text that reports print,
 * such as {@code /Sim/players/Player[32 "Fane Lao"]/Maint}.
 */
public record TreePath(List<Segment> segments) {
    public static final TreePath TOP = new TreePath(List.of());

    public TreePath {
        segments = List.copyOf(segments);
    }

    /**
     * One level of a path.
     *
     * @param ordinal which of the siblings with the same {@link Label#key} is meant, from 0; empty if there is only one
     */
    public record Segment(Label label, OptionalInt ordinal) {
        @Override
        public String toString() {
            return ordinal.isPresent() ? label + "[" + ordinal.getAsInt() + "]" : label.toString();
        }
    }

    /** What a node is called. {@code toString} gives the printed form. */
    public sealed interface Label {
        /** The printed form without an object's name. Nodes of two saves are paired by it. */
        default String key() {
            return toString();
        }
    }

    /** A node that has only a name: {@code Maint}, {@code players} or {@code FleetIDs[]}. */
    public record NameLabel(String name) implements Label {
        @Override
        public String key() {
            return name;
        }

        /** A tag may hold any printable character, so those that mean something in a pattern get a backslash. */
        @Override
        public String toString() {
            int end = name.length() > 2 && name.endsWith("[]") ? name.length() - 2 : name.length();
            StringBuilder text = new StringBuilder();
            for (int i = 0; i < name.length(); i++) {
                if (i < end && "/*[]\\".indexOf(name.charAt(i)) >= 0) {
                    text.append('\\');
                }
                text.append(name.charAt(i));
            }
            return text.toString();
        }
    }

    /**
     * An object of the game, such as {@code Player[32 "Fane Lao"]}. Its tag and its id identify it.
     *
     * @param displayName its name in the game, escaped and shortened for printing; null if it has none
     */
    public record ObjectLabel(String tag, int id, @Nullable String displayName) implements Label {
        @Override
        public String key() {
            return tag + "[" + id + "]";
        }

        @Override
        public String toString() {
            return displayName == null ? key() : tag + "[" + id + " \"" + displayName + "\"]";
        }
    }

    /** An unnamed frame that is identified by one of its fields, such as {@code .[EvTurn=3]}. */
    public record FieldLabel(String field, int value) implements Label {
        @Override
        public String toString() {
            return ".[" + field + "=" + value + "]";
        }
    }

    /** The field that this is an instance of: every object, key and ordinal becomes a star. It is a pattern too. */
    public String field() {
        StringBuilder text = new StringBuilder();
        for (Segment segment : segments) {
            boolean named =
                    segment.label() instanceof NameLabel name && !name.name().equals(".");
            text.append('/')
                    .append(!named ? "*" : segment.ordinal().isPresent() ? segment.label() + "[*]" : segment.label());
        }
        return segments.isEmpty() ? "/" : text.toString();
    }

    TreePath child(Segment segment) {
        List<Segment> longer = new ArrayList<>(segments.size() + 1);
        longer.addAll(segments);
        longer.add(segment);
        return new TreePath(longer);
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (Segment segment : segments) {
            text.append('/').append(segment);
        }
        return segments.isEmpty() ? "/" : text.toString();
    }
}
