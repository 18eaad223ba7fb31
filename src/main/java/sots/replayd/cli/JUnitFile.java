package sots.replayd.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;
import sots.replayd.plan.Divergence;
import sots.replayd.plan.Verdict;
import sots.replayd.run.Report;
import sots.replayd.store.AtomicFiles;

/** A verify as JUnit XML: a case for each turn, and one for the verdict, which passes only for MATCH. */
final class JUnitFile {
    private JUnitFile() {}

    private record Case(String name, @Nullable String element, String message, List<String> lines) {}

    static void write(Path file, Report run) {
        List<Case> cases = cases(run);
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", "replayd." + run.chain());
            xml.writeAttribute("tests", String.valueOf(cases.size()));
            for (List<String> count : List.of(
                    List.of("failures", "failure"), List.of("errors", "error"), List.of("skipped", "skipped"))) {
                xml.writeAttribute(
                        count.get(0),
                        String.valueOf(cases.stream()
                                .filter(one -> count.get(1).equals(one.element()))
                                .count()));
            }
            for (Case one : cases) {
                xml.writeCharacters("\n");
                xml.writeStartElement("testcase");
                xml.writeAttribute("classname", "replayd." + run.chain());
                xml.writeAttribute("name", one.name());
                if (one.element() != null) {
                    xml.writeStartElement(one.element());
                    xml.writeAttribute("message", Console.printable(one.message()));
                    xml.writeCharacters(
                            one.lines().stream().map(Console::printable).collect(Collectors.joining("\n")));
                    xml.writeEndElement();
                }
                xml.writeEndElement();
            }
            xml.writeEndDocument();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        AtomicFiles.write(file, (text + "\n").getBytes(UTF_8));
    }

    private static List<Case> cases(Report run) {
        Set<Integer> matched = run.turns().stream().map(Report.Turn::turn).collect(Collectors.toSet());
        Verdict verdict = requireNonNull(run.verdict());
        String element = verdict == Verdict.MATCH ? null : verdict.exitCode() == 1 ? "failure" : "error";
        String message = verdict + ": " + run.reason();
        Divergence divergence = run.divergence();
        List<Case> cases = new ArrayList<>();
        for (int turn = run.firstTurn(); turn < run.firstTurn() + run.turnsTotal(); turn++) {
            cases.add(
                    divergence != null && divergence.turn() == turn
                            ? new Case(
                                    "turn " + turn,
                                    element,
                                    message,
                                    divergence.differences().stream()
                                            .map(Divergence.Leaf::line)
                                            .toList())
                            : new Case(
                                    "turn " + turn,
                                    matched.contains(turn) ? null : "skipped",
                                    "not counted",
                                    List.of()));
        }
        cases.add(new Case("verdict", element, message, run.notes()));
        return cases;
    }
}
