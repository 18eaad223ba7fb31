package sots.replayd.checksum;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import sots.replayd.store.Refusal;

/** A path that may hold wildcards, as docs/accept.md describes. Objects match by id, whatever their name. */
record PathPattern(List<SegmentPattern> parts) {
    private static final int LONGEST = 10_000;
    private static final int MOST_PARTS = 500;

    // Every repetition is possessive, so that reading never backtracks or recurses.
    private static final String TAG = "(?<tag>(?:\\\\.|[^/*\\[\\]\\\\])++(?:\\[\\])?)";
    private static final String NAME = "(?<=\\d) \"(?:\\\\.|[^\"\\\\])*+\"";
    private static final String FIRST = "\\[(?<first>(?:\\w++=)?(?:\\*|-?\\d++))(?:" + NAME + ")?\\]";
    private static final String SECOND = "\\[(?<second>\\*|\\d++)\\]";
    private static final Pattern PART =
            Pattern.compile("(?:(?<stars>\\*\\*?)|" + TAG + "(?:" + FIRST + "(?:" + SECOND + ")?)?)(?:/|\\z)");

    /** The leading slash and a trailing one may be left out. */
    static PathPattern parse(String text) {
        if (text.length() > LONGEST) {
            throw new Refusal("the path is longer than " + LONGEST + " characters");
        }
        List<SegmentPattern> parts = new ArrayList<>();
        Matcher part = PART.matcher(text);
        for (int at = text.startsWith("/") ? 1 : 0; at < text.length(); at = part.end()) {
            if (!part.region(at, text.length()).lookingAt()) {
                throw new Refusal("cannot read the path " + text + " from \"" + text.substring(at)
                        + "\" on; between two slashes, write a whole name, Name[3], Name[*], Player[32 \"its name\"],"
                        + " * or **");
            }
            String stars = part.group("stars");
            parts.add(new SegmentPattern(
                    stars == null ? part.group("tag") : stars, part.group("first"), part.group("second")));
        }
        if (parts.size() > MOST_PARTS) {
            throw new Refusal("the path has more than " + MOST_PARTS + " segments");
        }
        return new PathPattern(List.copyOf(parts));
    }

    static boolean isWellFormed(String text) {
        try {
            parse(text);
            return true;
        } catch (Refusal malformed) {
            return false;
        }
    }

    /** A final {@code **} stands for what is inside a node, and not for the node. */
    boolean matches(TreePath path) {
        List<TreePath.Segment> segments = path.segments();
        return endsInAnyDepth()
                ? !segments.isEmpty() && spells(segments.subList(0, segments.size() - 1))
                : spells(segments);
    }

    /** Whether the pattern matches the node, or everything inside it. */
    boolean matchesItOrItsContents(TreePath path) {
        return spells(path.segments());
    }

    /** Whether the pattern leads into this top-level node, and has only wildcards from there on. */
    boolean namesNothingIn(TreePath.Segment top) {
        List<SegmentPattern> rest =
                parts.stream().dropWhile(SegmentPattern::isAnyDepth).toList();
        return rest.isEmpty()
                || (rest.getFirst().matches(top) && rest.stream().skip(1).allMatch(SegmentPattern::isWildcard));
    }

    private boolean endsInAnyDepth() {
        return !parts.isEmpty() && parts.getLast().isAnyDepth();
    }

    // After a mismatch only the latest ** takes one more segment, so the work is at most parts times segments.
    private boolean spells(List<TreePath.Segment> segments) {
        int part = 0;
        int segment = 0;
        int retryPart = -1;
        int retrySegment = 0;
        while (segment < segments.size()) {
            if (part < parts.size() && parts.get(part).isAnyDepth()) {
                part++;
                retryPart = part;
                retrySegment = segment;
            } else if (part < parts.size() && parts.get(part).matches(segments.get(segment))) {
                part++;
                segment++;
            } else if (retryPart >= 0) {
                retrySegment++;
                part = retryPart;
                segment = retrySegment;
            } else {
                return false;
            }
        }
        return parts.subList(part, parts.size()).stream().allMatch(SegmentPattern::isAnyDepth);
    }
}
