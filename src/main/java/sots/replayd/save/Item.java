package sots.replayd.save;

/** One tagged thing in a save. An unnamed item has the tag {@code "."}. */
public sealed interface Item permits Leaf, Frame {
    String tag();
}
