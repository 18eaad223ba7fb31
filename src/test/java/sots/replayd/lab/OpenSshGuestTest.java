package sots.replayd.lab;

import java.io.IOException;
import java.nio.file.Path;
import sots.replayd.LabTest;

@LabTest
class OpenSshGuestTest extends GuestContract {
    @Override
    Guest start(Path folder) throws IOException {
        Sshd sshd = new Sshd(folder);
        return new Guest(sshd.vm(""), sshd.game, sshd);
    }
}
