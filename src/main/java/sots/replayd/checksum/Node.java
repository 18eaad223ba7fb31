package sots.replayd.checksum;

import java.util.ArrayList;
import java.util.List;
import sots.replayd.save.Frame;
import sots.replayd.save.Item;
import sots.replayd.save.Leaf;

/** A view of one or more neighbouring items as one place in the tree. Children are folded when they are asked for. */
sealed interface Node {
    /** The node's label, before any id, key or ordinal is added. */
    String name();

    /** The items that the node stands for, in file order. */
    List<Item> items();

    default List<Node> children() {
        return List.of();
    }

    record Value(Leaf leaf) implements Node {
        @Override
        public String name() {
            return leaf.tag();
        }

        @Override
        public List<Item> items() {
            return List.of(leaf);
        }
    }

    record Block(Frame frame, boolean isSim) implements Node {
        @Override
        public String name() {
            return frame.tag();
        }

        @Override
        public List<Item> items() {
            return List.of(frame);
        }

        @Override
        public List<Node> children() {
            return isSim ? Folding.ofSim(frame) : Folding.of(frame);
        }
    }

    /** An object of the game: its id and its frame. */
    record Member(Leaf id, Frame frame) implements Node {
        @Override
        public String name() {
            return frame.tag();
        }

        @Override
        public List<Item> items() {
            return List.of(id, frame);
        }

        @Override
        public List<Node> children() {
            return Folding.of(frame);
        }
    }

    /** Consecutive objects of one kind, such as the players. */
    record Table(String name, List<Node> children) implements Node {
        @Override
        public List<Item> items() {
            return Folding.undo(children);
        }
    }

    record IdList(Leaf count, List<Leaf> ids) implements Node {
        @Override
        public String name() {
            return count.tag().concat("[]");
        }

        @Override
        public List<Item> items() {
            List<Item> items = new ArrayList<>(ids);
            items.add(0, count);
            return items;
        }
    }
}
