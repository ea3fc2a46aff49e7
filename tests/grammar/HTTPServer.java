package org.languagetool.server;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.languagetool.JLanguageTool;
import org.languagetool.Languages;
import org.languagetool.rules.RuleMatch;

/**
 * For tests: as much of LanguageTool's HTTP API as its Python client uses, on the real engine.
 * It has the real server's name and "-p PORT", so that the client's local mode can start it.
 */
public class HTTPServer {
    private static JLanguageTool engine;

    public static void main(String[] arguments) throws IOException {
        var server = HttpServer.create(new InetSocketAddress("127.0.0.1", Integer.parseInt(arguments[1])), 0);
        server.createContext("/", HTTPServer::answer);
        server.start();
        System.out.println(server.getAddress().getPort());
    }

    private static void answer(HttpExchange request) throws IOException {
        // It also answers under /proxied, as a server behind a reverse proxy does.
        Object json = switch (request.getRequestURI().getPath().replaceFirst("^/proxied", "")) {
            case "/v2/healthcheck" -> "OK";
            case "/v2/languages" -> List.of(Map.of("code", "en", "longCode", "en-US"));
            case "/v2/check" -> Map.of("matches", check(form(request)));
            default -> null;
        };
        byte[] body = json == null ? "Not found\nTry /v2".getBytes() : new ObjectMapper().writeValueAsBytes(json);
        request.sendResponseHeaders(json == null ? 404 : 200, body.length);
        request.getResponseBody().write(body);
        request.close();
    }

    private static Map<String, String> form(HttpExchange request) throws IOException {
        var fields = new HashMap<String, String>();
        for (String field : new String(request.getRequestBody().readAllBytes(), StandardCharsets.UTF_8).split("&")) {
            String[] parts = field.split("=", 2);
            fields.put(parts[0], URLDecoder.decode(parts[1], StandardCharsets.UTF_8));
        }
        return fields;
    }

    private static List<Object> check(Map<String, String> form) throws IOException {
        if (engine == null) {
            engine = new JLanguageTool(Languages.getLanguageForShortCode(form.get("language")));
        }
        var matches = new ArrayList<Object>();
        for (RuleMatch match : engine.check(form.get("text"))) {
            var rule = match.getRule();
            matches.add(Map.of(
                "message", match.getMessage(),
                "offset", match.getFromPos(), // in UTF-16 units, like the length
                "length", match.getToPos() - match.getFromPos(),
                "replacements", List.of(),
                "context", Map.of("text", form.get("text"), "offset", match.getFromPos()),
                "rule", Map.of(
                    "id", rule.getId(),
                    "issueType", rule.getLocQualityIssueType().toString(),
                    "category", Map.of("id", rule.getCategory().getId().toString()))));
        }
        return matches;
    }
}
