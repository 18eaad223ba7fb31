package sots.replayd.sim.ssh;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;
import org.apache.sshd.common.keyprovider.FileKeyPairProvider;

/** The key that every server of one lab shows, and the one key that may log in. */
public record Keys(KeyPair host, PublicKey client) {
    public static final String IDENTITY_FILE = "id_ecdsa";

    static {
        // MINA would register Bouncy Castle as a provider for the whole JVM, which is slow and not needed.
        System.setProperty("org.apache.sshd.security.provider.BC.enabled", "false");
    }

    /** Reads the keys in a folder, and makes those that are missing. */
    public static Keys in(Path dir) throws IOException {
        try {
            return new Keys(
                    pair(dir.resolve("host_key")),
                    pair(dir.resolve(IDENTITY_FILE)).getPublic());
        } catch (GeneralSecurityException e) {
            throw new IOException("the keys in " + dir + " are not usable: " + e.getMessage(), e);
        }
    }

    public String knownHostsLine(String name, int port) {
        return "[" + name + "]:" + port + " " + PublicKeyEntry.toString(host.getPublic()) + "\n";
    }

    private static KeyPair pair(Path file) throws IOException, GeneralSecurityException {
        if (!Files.exists(file)) {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(256);
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            try (OutputStream out = Files.newOutputStream(file)) {
                OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(
                        generator.generateKeyPair(), "simulated lab", null, out);
            }
        }
        for (KeyPair pair : new FileKeyPairProvider(file).loadKeys(null)) {
            return pair;
        }
        throw new GeneralSecurityException(file + " holds no key; delete it to have a new one made");
    }
}
