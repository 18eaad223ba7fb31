package sots.replayd.checksum;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.List;
import sots.replayd.save.Leaf;

/** Values as a report shows them: on one line, and with numbers written as the lab's Python writes them. */
final class ValueText {
    private ValueText() {}

    static String of(Node node) {
        if (node instanceof Node.Value value) {
            return of(value.leaf());
        }
        if (node instanceof Node.IdList list) {
            return ids(list).toString();
        }
        return "<" + node.children().size() + " item(s)>";
    }

    static List<Integer> ids(Node.IdList list) {
        return list.ids().stream().map(Leaf::asInt).toList();
    }

    static boolean isPassword(Leaf leaf) {
        return leaf.tag().equalsIgnoreCase("Pwd") || leaf.tag().equalsIgnoreCase("pswd");
    }

    static String of(Leaf leaf) {
        if (isPassword(leaf)) {
            return "<hidden>";
        }
        return switch (leaf.kind()) {
            case BOOL -> leaf.asInt() > 1 ? "true(" + leaf.asInt() + ")" : String.valueOf(leaf.asBool());
            case I32, I64 -> String.valueOf(leaf.asLong());
            case F32 -> number(leaf);
            case STRING -> quoted(leaf, '\'');
            case RAW -> raw(leaf);
        };
    }

    static String quoted(Leaf leaf, char quote) {
        String text = leaf.asText();
        byte[] bytes = leaf.bytes();
        StringBuilder shown = new StringBuilder().append(quote);
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (character == quote || character == '\\') {
                shown.append('\\').append(character);
            } else if (Character.isISOControl(character) || character == '\uFFFD') {
                shown.append("\\x").append(HexFormat.of().toHexDigits(bytes[i]));
            } else {
                shown.append(character);
            }
        }
        return shown.append(quote).toString();
    }

    /** The size includes the padding, as the lab's figure of 2503 for the RNG does. */
    private static String raw(Leaf leaf) {
        int padding = -(leaf.tag().length() + leaf.size()) & 3;
        Digest digest = new Preimage().in("raw").add(leaf).finish();
        return "'<raw " + (leaf.size() + padding) + " B " + digest.abbreviated() + ">'";
    }

    private static String number(Leaf leaf) {
        double value = leaf.asFloat();
        if (Double.isNaN(value)) {
            return "nan(0x" + HexFormat.of().toHexDigits(leaf.asInt()) + ")";
        }
        String sign = leaf.asInt() < 0 ? "-" : "";
        if (Double.isInfinite(value)) {
            return sign + "inf";
        }
        BigDecimal decimal = shortest(Math.abs(value));
        int exponent = decimal.precision() - decimal.scale() - 1;
        if (exponent < -4 || exponent >= 16) {
            return sign
                    + decimal.movePointLeft(exponent).toPlainString()
                    + (exponent < 0 ? "e-" : "e+")
                    + (Math.abs(exponent) < 10 ? "0" : "")
                    + Math.abs(exponent);
        }
        return sign + decimal.toPlainString() + (decimal.scale() <= 0 ? ".0" : "");
    }

    // Double.toString gives spare digits before Java 19, and a report should not depend on the JDK.
    private static BigDecimal shortest(double value) {
        BigDecimal exact = new BigDecimal(value);
        for (int digits = 15; ; digits++) {
            BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
            if (rounded.doubleValue() == value) {
                return rounded.stripTrailingZeros();
            }
        }
    }
}
