package sots.replayd.sim.display;

/** Capitals of 3 by 5 dots. A glyph is five octal digits, one for each row. */
final class Font {
    static final int COLUMNS = 3;
    static final int ROWS = 5;

    private static final String LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 .-_()";
    private static final int[] GLYPHS = {
        025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655, 044447, 057755, 065555,
        025552, 065644, 025573, 065655, 034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247, 075557, 026227,
        061247, 061216, 055711, 074616, 034757, 071222, 075757, 075716, 000000, 000002, 000700, 000007, 012221, 042224
    };
    private static final int UNKNOWN = 061202;

    private Font() {}

    static boolean dot(char letter, int column, int row) {
        int index = LETTERS.indexOf(Character.toUpperCase(letter));
        int glyph = index < 0 ? UNKNOWN : GLYPHS[index];
        return ((glyph >> (ROWS * COLUMNS - 1 - row * COLUMNS - column)) & 1) != 0;
    }
}
