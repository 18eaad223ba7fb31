package sots.replayd.save;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** Saves for tests: written out by hand, or generated. */
public final class Trees {
    private Trees() {}

    public static Save save(Item... items) {
        return new Save(List.of(items));
    }

    public static Frame frame(String tag, Item... children) {
        return new Frame(tag, List.of(children));
    }

    public static Save reread(Save save) {
        return SaveReader.standard().read("test.sav", SaveWriter.inflated(save));
    }

    /** Trees of every kind of leaf, whose tags have every alignment and are in no layout. */
    public static Arbitrary<Save> unhinted() {
        return items(3).list().ofMinSize(1).ofMaxSize(6).map(Save::new);
    }

    private static Arbitrary<Item> items(int depth) {
        if (depth == 0) {
            return leaves();
        }
        Arbitrary<Item> frames = Combinators.combine(
                        tags(), items(depth - 1).list().ofMaxSize(6))
                .as(Frame::new);
        return Arbitraries.oneOf(List.of(leaves(), frames));
    }

    private static Arbitrary<String> tags() {
        return Arbitraries.strings().withChars("qjQJ").ofMinLength(1).ofMaxLength(9);
    }

    private static Arbitrary<Item> leaves() {
        // With no hint, a value that holds a marker cannot be told from the marker.
        Arbitrary<Integer> words = Arbitraries.integers().filter(word -> word != Wire.BEGIN && word != Wire.END);
        Arbitrary<Long> longs =
                Combinators.combine(words, words).as((high, low) -> (long) high << 32 | (low & 0xffffffffL));
        Arbitrary<String> texts =
                Arbitraries.strings().withCharRange(' ', '~').withChars("é€\n").ofMaxLength(20);
        return Arbitraries.oneOf(List.<Arbitrary<? extends Item>>of(
                Combinators.combine(tags(), Arbitraries.of(true, false)).as(Leaf::ofBool),
                Combinators.combine(tags(), words).as(Leaf::ofInt),
                Combinators.combine(tags(), Arbitraries.floats()).as(Leaf::ofFloat),
                Combinators.combine(tags(), longs).as(Leaf::ofLong),
                Combinators.combine(tags(), texts).as(Leaf::ofText)));
    }
}
