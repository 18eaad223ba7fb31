package sots.replayd.save;

import java.util.List;

/** Items between a begin marker and an end marker. */
public record Frame(String tag, List<Item> children) implements Item {
    public Frame {
        Wire.checkedTag(tag);
        children = List.copyOf(children);
    }
}
