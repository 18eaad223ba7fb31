package sots.replayd.sim.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import sots.replayd.save.Frame;
import sots.replayd.save.Item;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;

/** The items of one frame, being edited. An edit of something that is not there does nothing, so any save will do. */
final class Draft {
    private final List<Item> items;

    Draft(List<Item> items) {
        this.items = new ArrayList<>(items);
    }

    static Save edit(Save save, Consumer<Draft> edit) {
        var draft = new Draft(save.items());
        edit.accept(draft);
        return new Save(draft.items);
    }

    static Frame frame(String tag, Item... children) {
        return new Frame(tag, List.of(children));
    }

    List<Item> items() {
        return items;
    }

    /** Where the frames of that tag are. */
    int[] frames(String tag) {
        return IntStream.range(0, items.size())
                .filter(at ->
                        items.get(at) instanceof Frame frame && frame.tag().equals(tag))
                .toArray();
    }

    /** Where the 4-byte leaves of that tag are. */
    int[] leaves(String tag) {
        return IntStream.range(0, items.size())
                .filter(at -> items.get(at) instanceof Leaf leaf
                        && leaf.isFourBytes()
                        && leaf.tag().equals(tag))
                .toArray();
    }

    int intAt(int at) {
        return at >= 0 && items.get(at) instanceof Leaf leaf && leaf.isFourBytes() ? leaf.asInt() : 0;
    }

    int get(String tag) {
        int[] found = leaves(tag);
        return found.length == 0 ? 0 : intAt(found[0]);
    }

    void inFrameAt(int at, Consumer<Draft> edit) {
        Frame frame = (Frame) items.get(at);
        var draft = new Draft(frame.children());
        edit.accept(draft);
        items.set(at, new Frame(frame.tag(), draft.items));
    }

    /** Edits the first frame of that tag. */
    void in(String tag, Consumer<Draft> edit) {
        IntStream.of(frames(tag)).limit(1).forEach(at -> inFrameAt(at, edit));
    }

    /** Edits every frame of that tag, and tells the edit which of them it has, from 0. */
    void inEach(String tag, ObjIntConsumer<Draft> edit) {
        int[] found = frames(tag);
        IntStream.range(0, found.length).forEach(n -> inFrameAt(found[n], draft -> edit.accept(draft, n)));
    }

    /** Changes the bits of the nth 4-byte leaf of that tag, counting round. */
    void change(String tag, int nth, IntUnaryOperator change) {
        int[] found = leaves(tag);
        if (found.length > 0) {
            int at = found[Math.floorMod(nth, found.length)];
            items.set(at, ((Leaf) items.get(at)).withInt(change.applyAsInt(intAt(at))));
        }
    }

    void add(String tag, int amount) {
        change(tag, 0, value -> value + amount);
    }

    void addFloat(String tag, int nth, float amount) {
        change(tag, nth, bits -> Float.floatToIntBits(Float.intBitsToFloat(bits) + amount));
    }

    /** Edits the entries that follow a count, each of {@code width} items, and puts the count right. */
    void inList(String countTag, int width, Consumer<List<Item>> edit) {
        int[] found = leaves(countTag);
        long length = (long) get(countTag) * width;
        if (found.length > 0 && length >= 0 && found[0] + length < items.size()) {
            List<Item> entries = items.subList(found[0] + 1, found[0] + 1 + (int) length);
            edit.accept(entries);
            int count = entries.size() / width;
            change(countTag, 0, old -> count);
        }
    }
}
