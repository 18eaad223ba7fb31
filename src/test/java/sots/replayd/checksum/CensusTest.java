package sots.replayd.checksum;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.save.Trees.frame;
import static sots.replayd.save.Trees.save;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sots.replayd.save.Leaf;

class CensusTest {
    @ParameterizedTest
    @CsvSource({
        "3fc00000, ordinary, 0",
        "00800000, ordinary, 0",
        "00000000, positive zero, 0",
        "c0400000, exact integer, 0",
        "7f7fffff, FLT_MAX (0x7f7fffff), 0",
        "80000000, negative zero, 1",
        "7fc00000, NaN, 0",
        "ffc00001, NaN, 1",
        "ff800000, infinity, 0",
        "807fffff, subnormal, 0"
    })
    void aFloatIsInOneClassAndAnIntInNone(String hex, String name, long changed) {
        Census census = of(Integer.parseUnsignedInt(hex, 16));

        assertThat(census.classes()).containsEntry(name, 1L);
        assertThat(census.floats()).isEqualTo(1);
        assertThat(census.canonicalWouldChange()).isEqualTo(changed);
    }

    @Test
    void censusesAddUpInAFixedOrder() {
        Census sum = of(0x80000000).plus(of(1)).plus(of(0x80000000));

        assertThat(sum.classes())
                .containsExactly(
                        entry("ordinary", 0L),
                        entry("positive zero", 0L),
                        entry("exact integer", 0L),
                        entry("FLT_MAX (0x7f7fffff)", 0L),
                        entry("negative zero", 2L),
                        entry("NaN", 0L),
                        entry("infinity", 0L),
                        entry("subnormal", 1L));
        assertThat(sum.canonicalWouldChange()).isEqualTo(2);
    }

    private static Census of(int bits) {
        return Census.of(save(frame("Sim", Leaf.ofFloat("f", 0).withInt(bits), Leaf.ofInt("i", bits))));
    }
}
