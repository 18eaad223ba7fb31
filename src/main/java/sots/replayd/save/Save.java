package sots.replayd.save;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The top-level items of a save. Its name is only for messages, and takes no part in equality. */
public final class Save {
    private final String name;
    private final List<Item> items;

    public Save(List<Item> items) {
        this("save", items);
    }

    public Save(String name, List<Item> items) {
        this.name = name;
        this.items = List.copyOf(items);
    }

    public String name() {
        return name;
    }

    public List<Item> items() {
        return items;
    }

    /** {@code Summary.Turn}. */
    public int turn() {
        for (Item item : items) {
            if (item instanceof Frame summary && summary.tag().equals("Summary")) {
                for (Item child : summary.children()) {
                    if (child instanceof Leaf leaf && leaf.tag().equals("Turn") && leaf.isFourBytes()) {
                        return leaf.asInt();
                    }
                }
            }
        }
        throw new BadSave(name, "not a Sword of the Stars save: it has no /Summary/Turn");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Save save && items.equals(save.items);
    }

    @Override
    public int hashCode() {
        return items.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
