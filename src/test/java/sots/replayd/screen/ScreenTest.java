package sots.replayd.screen;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScreenTest {
    private static final Point BUTTON = new Point(100, 50);
    private static final List<Region> BOX = List.of(Region.around(BUTTON));

    private interface Painter {
        int colour(int x, int y);
    }

    private static byte[] ppm(int width, int padding, Painter painter) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.writeBytes(("P6\n" + width + " 100\n255\n").getBytes(US_ASCII));
        for (int y = 0; y < 100; y++) {
            for (int x = 0; x < width; x++) {
                int colour = painter.colour(x, y);
                file.writeBytes(new byte[] {(byte) (colour >> 16), (byte) (colour >> 8), (byte) colour});
            }
            file.writeBytes(new byte[padding]);
        }
        return file.toByteArray();
    }

    /** A button with a short word on it, and perhaps a pointer. */
    private static Picture button(int ink, int face, Point pointer) {
        return Ppm.decode(ppm(200, 0, (x, y) -> {
                    if (pointer != null
                            && x >= pointer.x()
                            && y >= pointer.y()
                            && y - pointer.y() < 18
                            && x - pointer.x() <= (y - pointer.y()) * 2 / 3) {
                        return 0x00ff00;
                    }
                    return Math.abs(x - 100) < 10 && Math.abs(y - 50) < 5 && x % 3 == 0 ? ink : face;
                }))
                .orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aDumpIsDecodedWithOrWithoutPaddedRowsAndSurvivesPng(int padding) {
        Picture picture =
                Ppm.decode(ppm(202, padding, (x, y) -> x << 16 | y << 8 | 7)).orElseThrow();
        assertThat(picture.pixel(201, 99)).isEqualTo(0xc96307);
        assertThat(Picture.fromPng("x", picture.png()).pixel(201, 99)).isEqualTo(0xc96307);
    }

    @Test
    void aDumpThatIsStillBeingWrittenIsNoPicture() {
        byte[] whole = ppm(200, 0, (x, y) -> 0);
        for (int length : new int[] {0, 5, 15, whole.length - 1}) {
            assertThat(Ppm.decode(Arrays.copyOf(whole, length))).isEmpty();
        }
    }

    @Test
    void aButtonMatchesThroughADriftOfColourAndUnderThePointer() {
        Patch patch = new Patch(button(0xffffff, 0x203040, null), BOX);
        Point pointer = new Point(104, 46);
        assertThat(patch.matches(button(0xf4f4f4, 0x283848, null), new Point(0, 0)))
                .isTrue();
        assertThat(patch.matches(button(0xffffff, 0x203040, pointer), pointer)).isTrue();
        assertThat(patch.matches(button(0xffffff, 0x203040, pointer), null)).isTrue();
    }

    @Test
    void aGreyedOutButtonDoesNotMatchALiveOneEvenIfOnlyItsWordIsGrey() {
        assertThat(new Patch(button(0xffffff, 0x203040, null), BOX)
                        .matches(button(0x909090, 0x203040, null), new Point(0, 0)))
                .isFalse();
    }
}
