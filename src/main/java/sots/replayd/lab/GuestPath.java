package sots.replayd.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import sots.replayd.store.Refusal;

/** An absolute path on the guest, in the form that SFTP wants: {@code /C:/SOTS/shim.cfg}. */
public record GuestPath(@JsonValue String sftp) {
    private static final int LONGEST_NAME = 255;

    /** Takes a Windows path with either slash. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public GuestPath {
        String given = sftp;
        sftp = sftp.replace('\\', '/')
                .replaceFirst("^([A-Za-z]:)", "/$1")
                .replaceAll("/+", "/")
                .replaceFirst("(.)/$", "$1");
        if (!sftp.matches("/[^*?\"<>|\\p{Cntrl}]*") || (sftp + "/").contains("/../")) {
            throw new Refusal("\"" + given
                    + "\" is not a full Windows path such as C:\\SOTS (in YAML, put no double quotes around it)");
        }
    }

    public GuestPath resolve(String path) {
        return new GuestPath(
                path.matches("([A-Za-z]:|/).*") ? path : sftp + "/" + path.replaceFirst("^\\.[\\\\/]", ""));
    }

    public GuestPath parent() {
        return new GuestPath(sftp.substring(0, Math.max(1, sftp.lastIndexOf('/'))));
    }

    public GuestPath plus(String suffix) {
        return new GuestPath(sftp + suffix);
    }

    /** Like {@link #plus}, but shortens the name so that it stays within 255 bytes, which is safe on any disk. */
    public GuestPath plusWithinLimit(String suffix) {
        String name = name();
        while ((name + suffix).getBytes(UTF_8).length > LONGEST_NAME) {
            name = name.substring(0, name.offsetByCodePoints(name.length(), -1));
        }
        return parent().plus("/" + name + suffix);
    }

    /** Whether it is somewhere below that folder. */
    public boolean isIn(GuestPath folder) {
        return key().startsWith(folder.key() + "/");
    }

    public String name() {
        return sftp.substring(sftp.lastIndexOf('/') + 1);
    }

    /** Windows ignores letter case, so this is what two paths are compared by. */
    public String key() {
        return sftp.toLowerCase(Locale.ROOT);
    }

    @Override
    public String toString() {
        return sftp.matches("/[A-Za-z]:.*") ? sftp.substring(1).replace('/', '\\') : sftp;
    }

    public boolean sameAs(GuestPath other) {
        return key().equals(other.key());
    }
}
