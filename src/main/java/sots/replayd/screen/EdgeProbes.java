package sots.replayd.screen;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A few of the strongest edges of some lettering. They rule out nearly every offset at a fraction of a score's cost. */
final class EdgeProbes {
    private static final int COUNT = 24;
    private static final int MOST_CANDIDATES = 5;
    private static final int SAME_PLACE = 3;

    private final List<Lettering.Pixel> probes = new ArrayList<>();

    private record Candidate(Offset offset, int response) {}

    /** Cuts the lettering into slices, and takes the strongest vertical or horizontal edge of each. */
    EdgeProbes(Lettering lettering) {
        List<Lettering.Pixel> edges = lettering.pixels().stream()
                .filter(pixel -> pixel.energy() >= Luma.EDGE * Luma.EDGE)
                .toList();
        for (int turn = 0; turn < COUNT; turn++) {
            // Far apart from one to the next, so that a pointer hides only some of the first few.
            int i = turn * 7 % COUNT;
            boolean upright = i % 3 != 0;
            edges.subList(i * edges.size() / COUNT, (i + 1) * edges.size() / COUNT).stream()
                    .max(Comparator.comparingInt(pixel -> Math.abs(upright ? pixel.across() : pixel.down())))
                    .ifPresent(probes::add);
        }
    }

    /** The offsets within {@code reach} of the centre at which most of the edges are there, the best first. */
    List<Offset> candidates(Luma luma, Offset centre, int reach) {
        int count = probes.size();
        int[] before = new int[count];
        int[] after = new int[count];
        int[] strength = new int[count];
        for (int i = 0; i < count; i++) {
            Lettering.Pixel probe = probes.get(i);
            boolean upright = Math.abs(probe.across()) >= Math.abs(probe.down());
            int gradient = upright ? probe.across() : probe.down();
            int step = Integer.signum(gradient) * (upright ? 1 : luma.width());
            int at = luma.index(probe.x() + centre.x(), probe.y() + centre.y());
            before[i] = at - step;
            after[i] = at + step;
            strength[i] = Math.abs(gradient);
        }
        List<Candidate> found = new ArrayList<>();
        for (int y = -reach; y <= reach && count > 0; y++) {
            for (int x = -reach; x <= reach; x++) {
                int shift = y * luma.width() + x;
                int misses = 0;
                int i = 0;
                int response = 0;
                for (; i < count && misses <= 2 + i / 4; i++) {
                    int gradient = luma.at(after[i] + shift) - luma.at(before[i] + shift);
                    // An eighth of the learned strength is enough, so that greyed lettering is found too.
                    misses += gradient * 8 < strength[i] ? 1 : 0;
                    response += Math.min(gradient, strength[i]);
                }
                if (i == count && misses <= count / 3) {
                    found.add(new Candidate(new Offset(centre.x() + x, centre.y() + y), response));
                }
            }
        }
        return best(found);
    }

    private static List<Offset> best(List<Candidate> found) {
        found.sort(Comparator.comparingInt(Candidate::response).reversed());
        List<Offset> best = new ArrayList<>();
        for (int i = 0; i < found.size() && best.size() < MOST_CANDIDATES; i++) {
            Offset offset = found.get(i).offset();
            if (best.stream().allMatch(better -> better.distanceTo(offset) > SAME_PLACE)) {
                best.add(offset);
            }
        }
        return best;
    }
}
