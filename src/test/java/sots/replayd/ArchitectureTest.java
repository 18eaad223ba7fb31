package sots.replayd;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final List<String> ORDER = List.of(
            "store",
            "waiting",
            "save",
            "checksum",
            "shim",
            "chain",
            "attempt",
            "plan",
            "screen",
            "lab",
            "lab.ssh",
            "lab.hypervisor",
            "lab.guest",
            "lab.lease",
            "lab.click",
            "recipe",
            "setup",
            "run",
            "scheduler",
            "api",
            "vm",
            "engine",
            "server",
            "sim",
            "cli.common",
            "cli.offline",
            "cli.client",
            "cli");
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("sots.replayd");

    @Test
    void aPackageUsesOnlyThoseAboveIt() {
        assertThat(CLASSES.stream()
                        .map(JavaClass::getPackageName)
                        .map(name -> name.replaceFirst("^sots\\.replayd\\.", "").replaceFirst("^sim\\..*", "sim")))
                .hasSameElementsAs(ORDER);
        for (int i = 0; i < ORDER.size() - 1; i++) {
            forbid(ORDER.get(i), ORDER.subList(i + 1, ORDER.size()));
        }
    }

    @Test
    void theSimulatorSharesNothingWithTheDaemonButTheSaveFormat() {
        forbid(
                "sim",
                ORDER.stream()
                        .filter(name ->
                                !Set.of("store", "save", "checksum", "sim").contains(name))
                        .toList());
    }

    @Test
    void nothingInTheDaemonsJarUsesTheSimulatorsJar() {
        String simulator = "sots\\.replayd\\.(sim\\.|cli\\.(Sim|SimTurn|Demo)Command).*";
        noClasses()
                .that()
                .haveNameNotMatching(simulator)
                .should()
                .dependOnClassesThat()
                .haveNameMatching(simulator)
                .check(CLASSES);
    }

    @ParameterizedTest
    @CsvSource({"org.springframework.., server", "com.jcraft.., lab", "org.apache.sshd.., sim", "picocli.., cli"})
    void aLibraryStaysInItsPackage(String library, String home) {
        noClasses()
                .that()
                .resideOutsideOfPackage("sots.replayd." + home + "..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(CLASSES);
    }

    private static void forbid(String user, List<String> used) {
        noClasses()
                .that()
                .resideInAPackage(pattern(user))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(used.stream().map(ArchitectureTest::pattern).toArray(String[]::new))
                .check(CLASSES);
    }

    private static String pattern(String name) {
        return "sots.replayd." + name + (name.equals("sim") ? ".." : "");
    }

    @Test
    void theSchedulerKnowsNothingOfVms() {
        forbid(
                "scheduler",
                ORDER.stream()
                        .filter(name -> name.matches("lab.*|screen|recipe|setup"))
                        .toList());
    }

    @Test
    void noTwoClassesHaveOneName() {
        assertThat(CLASSES.stream()
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.isEmpty() && !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void theDaemonCannotRunAnEngine() {
        forbid("server", List.of("engine"));
        noClasses()
                .that()
                .resideOutsideOfPackages("sots.replayd.lab..", "sots.replayd.engine")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.commons.exec..")
                .check(CLASSES);
    }
}
