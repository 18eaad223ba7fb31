package sots.replayd.server;

import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import java.time.Duration;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseCookie;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import sots.replayd.api.Token;

/** Trades the key of a login link, which {@link Security} has checked, for a cookie. */
@RestController
class LoginController {
    private final Token token;

    LoginController(Token token) {
        this.token = token;
    }

    @GetMapping("/login")
    ResponseEntity<Void> login(HttpServletRequest request) {
        ResponseCookie cookie = ResponseCookie.from(Security.cookieName(request), token.browserKey())
                .httpOnly(true)
                .sameSite("Strict")
                .path("/")
                .maxAge(Duration.ofDays(30))
                .build();
        return ResponseEntity.status(HttpStatus.SEE_OTHER)
                .header(HttpHeaders.SET_COOKIE, cookie.toString())
                .location(URI.create("/"))
                .build();
    }
}
