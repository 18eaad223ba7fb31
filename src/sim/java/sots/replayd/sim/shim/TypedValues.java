package sots.replayd.sim.shim;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** How a trace spells a value: its type in {@code t}, and mostly the value in {@code v}. */
final class TypedValues {
    private static final int HEAD_BYTES = 32;

    private TypedValues() {}

    static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    static ObjectNode i32(int value) {
        return typed("i32").put("v", value);
    }

    static ObjectNode u32(int value) {
        return typed("u32").put("v", Integer.toUnsignedLong(value));
    }

    static ObjectNode pointer(int address) {
        return typed("ptr").put("v", "0x" + HexFormat.of().toHexDigits(address));
    }

    static ObjectNode struct(ObjectNode fields) {
        return typed("struct").set("v", fields);
    }

    static ObjectNode bytes(byte[] bytes, int inlineMax) {
        ObjectNode value = typed("bytes").put("n", bytes.length);
        return bytes.length <= inlineMax
                ? value.put("hex", HexFormat.of().formatHex(bytes))
                : value.put("sha256", sha256(bytes))
                        .put("head", HexFormat.of().formatHex(bytes, 0, Math.min(HEAD_BYTES, bytes.length)));
    }

    static String sha256(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }

    private static ObjectNode typed(String type) {
        return object().put("t", type);
    }
}
