package sots.replayd.shim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static sots.replayd.shim.JsonTokens.NONE;
import static sots.replayd.shim.JsonTokens.quoted;

import java.util.regex.Pattern;

/** One line of a trace at a time, as a call with inputs and results. Only this class knows how values are encoded. */
final class CallRecord {
    private static final byte[] HOOK = quoted("hook");
    private static final byte[] MODE = quoted("mode");
    private static final byte[] REPLACE = quoted(Mode.REPLACE.word());
    private static final byte[] ARGS = quoted("args");
    private static final byte[] RET = quoted("ret");
    private static final byte[] SIDE = quoted("side");
    private static final byte[] BEFORE = quoted("before");
    private static final byte[] AFTER = quoted("after");
    private static final byte[] TYPE = quoted("t");
    private static final byte[] VALUE = quoted("v");
    private static final byte[] NAME = quoted("name");
    private static final byte[] POINTER = quoted("ptr");
    private static final byte[] NULL = "null".getBytes(UTF_8);
    private static final byte[] HEX = "\"0x".getBytes(UTF_8);
    private static final Pattern ADDRESS = Pattern.compile("0x\\p{XDigit}{6,16}");

    /** The roots of one hook's fields. */
    record Roots(CallField args, CallField before, CallField ret, CallField after) {
        Roots(CallField.Tree tree) {
            this(tree.root("args"), tree.root("side"), tree.root("ret"), tree.root("side"));
        }
    }

    interface Values {
        /** The token is a single value, or a list, which then stands for its length. */
        void add(CallField field, int token);
    }

    private final JsonTokens tokens = new JsonTokens();
    private int hook;

    /** False for the meta line, and for one that is cut or invalid. */
    boolean read(byte[] buffer, int start, int length) {
        hook = tokens.read(buffer, start, length) ? tokens.member(0, HOOK) : NONE;
        return hook != NONE && tokens.isString(hook);
    }

    String hook() {
        return tokens.unquoted(hook);
    }

    boolean isReplaced() {
        int mode = tokens.member(0, MODE);
        return mode != NONE && tokens.is(mode, REPLACE);
    }

    /** The value of one of the record's own keys, or "" if it has none. */
    String header(byte[] key) {
        int token = tokens.member(0, key);
        int wrapped = token == NONE ? NONE : tokens.member(token, VALUE);
        return token == NONE ? "" : tokens.unquoted(wrapped == NONE ? token : wrapped);
    }

    long hash(int token) {
        return tokens.isList(token) ? length(token) : tokens.hash(token);
    }

    String text(int token) {
        return tokens.isList(token) ? Integer.toString(length(token)) : tokens.text(token);
    }

    void args(Roots roots, Values out) {
        members(roots.args(), tokens.member(0, ARGS), (field, token) -> value(field, token, out));
    }

    /** Hands over every input and every result, but for pointers. */
    void values(Roots roots, Values inputs, Values results) {
        args(roots, inputs);
        value(roots.ret(), tokens.member(0, RET), results);
        int side = tokens.member(0, SIDE);
        members(roots.before(), side, (field, region) -> value(field, tokens.member(region, BEFORE), inputs));
        members(roots.after(), side, (field, region) -> value(field, tokens.member(region, AFTER), results));
    }

    /** Arguments and regions go by name where they have one, so that one more in one build does not shift the rest. */
    private void members(CallField parent, int container, Values out) {
        if (container == NONE) {
            return;
        }
        boolean keyed = tokens.isObject(container);
        for (int at = container + 1, position = 0; at < tokens.after(container); position++) {
            int member = keyed ? at + 1 : at;
            int name = keyed ? at : tokens.member(member, NAME);
            boolean named = keyed || (name != NONE && tokens.isString(name) && !isBareStruct(member));
            out.add(named ? parent.member(position, tokens, name) : parent.element(position), member);
            at = tokens.after(member);
        }
    }

    private boolean isBareStruct(int object) {
        return tokens.member(object, TYPE) == NONE
                && tokens.member(object, VALUE) == NONE
                && tokens.member(object, AFTER) == NONE;
    }

    private void value(CallField field, int token, Values out) {
        if (token == NONE) {
            return;
        }
        if (tokens.isObject(token)) {
            object(field, token, out);
        } else if (tokens.isList(token)) {
            out.add(field.length(), token);
            for (int at = token + 1, index = 0; at < tokens.after(token); at = tokens.after(at)) {
                value(field.element(index++), at, out);
            }
        } else if (!tokens.is(token, NULL) && !isBareAddress(token)) {
            // A null is left out because the shim logs one for a result that it could not capture.
            out.add(field, token);
        }
    }

    private void object(CallField field, int object, Values out) {
        int type = tokens.member(object, TYPE);
        boolean wrapper = type != NONE && tokens.isString(type);
        if (wrapper && tokens.is(type, POINTER)) {
            return;
        }
        for (int key = object + 1, position = 0; key < tokens.after(object); key = tokens.after(key + 1)) {
            int value = key + 1;
            if (wrapper && tokens.is(key, VALUE)) {
                if (tokens.isString(value)) {
                    // Its type says that it is no pointer, however it looks.
                    out.add(field, value);
                } else {
                    value(field, value, out);
                }
            } else if (!wrapper || (value != type && !tokens.is(key, NAME))) {
                value(field.member(position++, tokens, key), value, out);
            }
        }
    }

    private boolean isBareAddress(int token) {
        return tokens.startsWith(token, HEX)
                && ADDRESS.matcher(tokens.unquoted(token)).matches();
    }

    private int length(int list) {
        int length = 0;
        for (int at = list + 1; at < tokens.after(list); at = tokens.after(at)) {
            length++;
        }
        return length;
    }
}
