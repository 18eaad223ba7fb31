package sots.replayd;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import sots.replayd.store.AtomicFiles;
import sots.replayd.waiting.Look;
import sots.replayd.waiting.Waiter;

/** Headless Chromium, logged in to a lab's dashboard. Its screenshots go to target/screenshots. */
public final class Browser implements AutoCloseable {
    public final ChromeDriver driver;
    private final String url;

    public Browser(TestLab lab) {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Tools.require("chromium").toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(Tools.require("chromedriver").toFile())
                        .build(),
                options);
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 1280, "height", 800, "deviceScaleFactor", 1, "mobile", false));
        url = lab.url();
        driver.get(lab.cli("dashboard").out().strip());
    }

    public void open(String page) {
        driver.get(url + "/#/" + page);
    }

    public String text() {
        return driver.findElement(By.tagName("body")).getText();
    }

    public void awaitText(String text) {
        new Waiter(Duration.ofMillis(50))
                .until(text, Duration.ofMinutes(2), () -> Look.when(text().contains(text), "the page had: " + text()));
    }

    /** The first one on show. */
    public WebElement find(String xpath) {
        return new Waiter(Duration.ofMillis(50)).until(xpath, Duration.ofMinutes(1), () -> {
            try {
                return driver.findElements(By.xpath(xpath)).stream()
                        .filter(WebElement::isDisplayed)
                        .findFirst()
                        .map(Look::met)
                        .orElse(Look.notYet("none"));
            } catch (StaleElementReferenceException e) {
                return Look.notYet("it was drawn again");
            }
        });
    }

    /** Tabs to a button, link or summary, and presses Enter. */
    public void press(String label) {
        find("//*[self::button or self::a or self::summary][contains(., '" + label + "')]");
        for (int tabs = 0; tabs < 200; tabs++) {
            WebElement focused = driver.switchTo().activeElement();
            if (Set.of("button", "a", "summary").contains(focused.getTagName())
                    && focused.getText().contains(label)) {
                new Actions(driver).sendKeys(Keys.ENTER).perform();
                return;
            }
            new Actions(driver).sendKeys(Keys.TAB).perform();
        }
        throw new AssertionError("the keyboard cannot reach " + label);
    }

    /** Drags over the picker's picture, in the picture's own pixels. With equal ends it is a click. */
    public void drag(int fromX, int fromY, int toX, int toY) {
        WebElement image = find("//div[@class='picker']/img");
        TestLab.await("the picture", () -> "768".equals(image.getDomProperty("naturalHeight")));
        driver.executeScript("arguments[0].scrollIntoView({block: 'nearest'})", image);
        float scale = image.getSize().width / 1024f;
        new Actions(driver)
                .moveToElement(image, Math.round((fromX - 512) * scale), Math.round((fromY - 384) * scale))
                .clickAndHold()
                .moveToElement(image, Math.round((toX - 512) * scale), Math.round((toY - 384) * scale))
                .release()
                .perform();
    }

    /** Whether all of it can be seen without scrolling. */
    public boolean inView(String xpath) {
        return (Boolean) driver.executeScript(
                "const box = arguments[0].getBoundingClientRect(); return scrollY + box.bottom <= innerHeight && box.right <= innerWidth",
                find(xpath));
    }

    public void screenshot(String name) {
        AtomicFiles.write(Path.of("target/screenshots", name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        driver.quit();
    }
}
