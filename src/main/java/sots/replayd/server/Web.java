package sots.replayd.server;

import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The Spring application. Its parts are listed, as scanning for them would slow the start. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
@Import({
    Security.class,
    FormBinder.class,
    Problems.class,
    StartController.class,
    RunController.class,
    LabController.class,
    ChainZipController.class,
    CoverageController.class,
    SetupController.class,
    ScreenController.class,
    LoginController.class,
    Metrics.class,
    ApiDocs.class
})
class Web {}
