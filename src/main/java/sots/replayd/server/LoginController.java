package sots.replayd.server;

import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseCookie;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import sots.replayd.api.Token;

/** Trades the key of a login link, which {@link Security} has checked, for a cookie. */
@RestController
class LoginController {
    /**
     * Says how to log in, or goes on to the dashboard if the browser has the cookie. A redirect would not do: after a
     * click on another site, the browser withholds a strict cookie from it too.
     */
    static final Resource PAGE = new ClassPathResource("/static/login.html", LoginController.class);

    private final Token token;

    LoginController(Token token) {
        this.token = token;
    }

    @GetMapping("/login")
    ResponseEntity<Resource> login(HttpServletRequest request) {
        ResponseCookie cookie = ResponseCookie.from(Security.cookieName(request), token.browserKey())
                .httpOnly(true)
                .sameSite("Strict")
                .path("/")
                .maxAge(Duration.ofDays(30))
                .build();
        return ResponseEntity.ok()
                .header(HttpHeaders.SET_COOKIE, cookie.toString())
                .contentType(MediaType.TEXT_HTML)
                .body(PAGE);
    }
}
