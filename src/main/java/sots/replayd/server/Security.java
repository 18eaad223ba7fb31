package sots.replayd.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.web.util.WebUtils;
import sots.replayd.api.Token;
import sots.replayd.store.Json;

/** A verify runs an uploaded DLL on the VM, so everything but the health check needs the token or the login cookie. */
@Configuration(proxyBeanMethods = false)
class Security {
    /** A page of another origin cannot send this header, not even one on another port of this host. */
    private static final String SAME_ORIGIN_PROOF = "X-Replayd";

    /** Pico draws its icons from {@code data:} addresses. */
    private static final String CONTENT_POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'";

    /** A public library, which the page that says how to log in needs too. */
    private static final String STYLE_SHEET = "/webjars/picocss__pico/css/pico.blue.min.css";

    @Bean
    SecurityFilterChain tokenOnly(HttpSecurity http, Token token) {
        return http.csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .headers(headers -> headers.contentSecurityPolicy(policy -> policy.policyDirectives(CONTENT_POLICY)))
                .authorizeHttpRequests(requests -> requests.dispatcherTypeMatchers(DispatcherType.ERROR)
                        .permitAll()
                        .requestMatchers("/actuator/health", STYLE_SHEET)
                        .permitAll()
                        .anyRequest()
                        .access((_, context) -> new AuthorizationDecision(admits(token, context.getRequest()))))
                .exceptionHandling(
                        errors -> errors.authenticationEntryPoint((request, response, _) -> refuse(request, response)))
                .build();
    }

    /** Cookies do not tell ports apart, so the name does. */
    static String cookieName(HttpServletRequest request) {
        return "replayd-" + request.getLocalPort();
    }

    private static boolean admits(Token token, HttpServletRequest request) {
        if (token.acceptsHeader(request.getHeader("Authorization"))) {
            return true;
        }
        boolean reads = request.getMethod().equals("GET");
        if (reads && request.getRequestURI().equals("/login") && token.acceptsKey(request.getParameter("key"))) {
            return true;
        }
        Cookie cookie = WebUtils.getCookie(request, cookieName(request));
        return cookie != null
                && token.acceptsKey(cookie.getValue())
                && (reads || request.getHeader(SAME_ORIGIN_PROOF) != null);
    }

    private static void refuse(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.setStatus(HttpStatus.UNAUTHORIZED.value());
        response.setHeader("WWW-Authenticate", "Bearer");
        String accepted = request.getHeader("Accept");
        if (accepted != null && accepted.contains(MediaType.TEXT_HTML_VALUE)) {
            response.setContentType(MediaType.TEXT_HTML_VALUE);
            response.getOutputStream().write(LoginController.PAGE.getContentAsByteArray());
            return;
        }
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        String detail =
                "the token is missing or wrong; send `Authorization: Bearer` with the content of $REPLAYD_HOME/token,"
                        + " or in a browser open the link that `replayd dashboard` prints";
        response.getOutputStream()
                .write(Json.line(Map.of("title", "Unauthorized", "status", 401, "detail", detail))
                        .getBytes(UTF_8));
    }
}
