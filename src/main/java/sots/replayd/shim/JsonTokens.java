package sots.replayd.shim;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * Where the keys and values of one line of JSON lie. The search for suspects reads each trace twice, and has no time
 * for a parser that decodes what it reads. So this checks only the structure, and leaves numbers and escapes as spelled.
 *
 * <p>A token is a number, and the line's own is 0. The members of an object or a list follow it, a key before its value.
 */
final class JsonTokens {
    static final int NONE = -1;
    private static final int MOST_TOKENS = 1 << 20;
    private static final int DEEPEST = 100;

    private byte[] bytes = {};
    private int limit;
    private int count;
    private int[] starts = new int[256];
    private int[] ends = new int[256];
    private int[] afters = new int[256];

    /** Whether the line is one whole object. The tokens hold until the buffer changes. */
    boolean read(byte[] buffer, int start, int length) {
        bytes = buffer;
        limit = start + length;
        count = 0;
        int end = value(skipSpace(start), 0);
        return end != NONE && skipSpace(end) == limit && isObject(0);
    }

    /** Returns where the value ends, or NONE if it is not valid. */
    private int value(int start, int depth) {
        if (start >= limit || depth > DEEPEST || (count == starts.length && !grow())) {
            return NONE;
        }
        int token = count++;
        byte first = bytes[start];
        int end = first == '"' ? string(start) : first == '{' || first == '[' ? members(start, depth + 1) : word(start);
        starts[token] = start;
        ends[token] = end;
        afters[token] = count;
        return end;
    }

    private int members(int start, int depth) {
        boolean keyed = bytes[start] == '{';
        char close = keyed ? '}' : ']';
        int at = skipSpace(start + 1);
        if (has(at, close)) {
            return at + 1;
        }
        while (true) {
            if (keyed) {
                at = has(at, '"') ? value(at, depth) : NONE;
                if (at == NONE) {
                    return NONE;
                }
                at = skipSpace(at);
                if (!has(at, ':')) {
                    return NONE;
                }
                at = skipSpace(at + 1);
            }
            at = value(at, depth);
            if (at == NONE) {
                return NONE;
            }
            at = skipSpace(at);
            if (!has(at, ',')) {
                return has(at, close) ? at + 1 : NONE;
            }
            at = skipSpace(at + 1);
        }
    }

    private int string(int start) {
        byte[] line = bytes;
        for (int at = start + 1, end = limit; at < end; at++) {
            int next = line[at] & 0xff;
            if (next == '"') {
                return at + 1;
            } else if (next == '\\') {
                at++;
            } else if (next < ' ') {
                break;
            }
        }
        return NONE;
    }

    private int word(int start) {
        byte[] line = bytes;
        int at = start;
        while (at < limit && line[at] > '"' && line[at] != ',' && line[at] != '}' && line[at] != ']') {
            at++;
        }
        return at == start ? NONE : at;
    }

    private int skipSpace(int from) {
        int at = from;
        while (at < limit && (bytes[at] & 0xff) <= ' ') {
            at++;
        }
        return at;
    }

    private boolean has(int at, char expected) {
        return at < limit && bytes[at] == expected;
    }

    private boolean grow() {
        if (count == MOST_TOKENS) {
            return false;
        }
        starts = Arrays.copyOf(starts, 2 * count);
        ends = Arrays.copyOf(ends, 2 * count);
        afters = Arrays.copyOf(afters, 2 * count);
        return true;
    }

    boolean isObject(int token) {
        return bytes[starts[token]] == '{';
    }

    boolean isList(int token) {
        return bytes[starts[token]] == '[';
    }

    boolean isString(int token) {
        return bytes[starts[token]] == '"';
    }

    /** The first token that is neither this one nor inside it. */
    int after(int token) {
        return afters[token];
    }

    /** The value under a key, or NONE. */
    int member(int object, byte[] key) {
        if (isObject(object)) {
            for (int at = object + 1; at < afters[object]; at = afters[at + 1]) {
                if (is(at, key)) {
                    return at + 1;
                }
            }
        }
        return NONE;
    }

    boolean is(int token, byte[] spelling) {
        return ends[token] - starts[token] == spelling.length && startsWith(token, spelling);
    }

    boolean startsWith(int token, byte[] spelling) {
        int start = starts[token];
        int same = 0;
        while (same < spelling.length && start + same < limit && bytes[start + same] == spelling[same]) {
            same++;
        }
        return same == spelling.length;
    }

    long hash(int token) {
        byte[] line = bytes;
        long hash = 0;
        for (int at = starts[token], end = ends[token]; at < end; at++) {
            hash = (hash + line[at]) * 0x9e3779b97f4a7c15L;
        }
        return hash;
    }

    /** The token as it is spelled, a string with its quotes. */
    String text(int token) {
        return new String(bytes, starts[token], ends[token] - starts[token], UTF_8);
    }

    String unquoted(int token) {
        return isString(token)
                ? new String(bytes, starts[token] + 1, ends[token] - starts[token] - 2, UTF_8)
                : text(token);
    }

    /** How a key or a string is spelled in a line. */
    static byte[] quoted(String word) {
        return ('"' + word + '"').getBytes(UTF_8);
    }
}
