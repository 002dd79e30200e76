import { json } from "node:stream/consumers";
import { serve } from "./server.ts";

const ACTIONS_BOT = { login: "github-actions[bot]", type: "Bot" };

/**
 * GitHub's API for `acme/shop`, whose `issues` are given by number and share one list of comments, two to a page.
 * `pages` gives further answers by path: JSON, or a text that is served after a redirect, as logs are.
 */
export async function mockGitHub(issues, comments = [], pages = {}) {
  const writes = [];
  const url = await serve(async (request, response) => {
    const answer = (status, body, headers = {}) => response.writeHead(status, headers).end(JSON.stringify(body));
    const { pathname, searchParams } = new URL(request.url, url);
    const path = pathname.replace("/api/v3/repos/acme/shop", "");
    if (request.headers.authorization !== "Bearer s3cret") return answer(401, {});
    if (request.method !== "GET") {
      writes.push(`${request.method} ${path}`);
      const id = comments.length + 1;
      if (request.method === "POST") comments.push({ id, user: ACTIONS_BOT, html_url: `${url}/c/${id}` });
      const target = request.method === "POST" ? id : Number(path.split("/").at(-1));
      return answer(200, Object.assign(comments[target - 1], await json(request)));
    }
    if (typeof pages[path] === "string") {
      const isRedirected = searchParams.has("signed");
      return response
        .writeHead(isRedirected ? 200 : 302, { location: `${pathname}?signed` })
        .end(isRedirected ? pages[path] : "");
    }
    if (pages[path]) return answer(200, typeof pages[path] === "function" ? pages[path](searchParams) : pages[path]);
    if (path.endsWith("/comments")) {
      const end = Number(searchParams.get("end") ?? 2);
      const link = end < comments.length ? `<${pathname}?end=${end + 2}>; rel="next"` : "";
      return answer(200, comments.slice(end - 2, end), { link });
    }
    const found = path === "" ? {} : issues[path.replace("/issues/", "")];
    return answer(found ? 200 : 404, found ?? {});
  });
  const env = { GITHUB_SERVER_URL: url, GITHUB_API_URL: `${url}/api/v3`, GITHUB_TOKEN: "s3cret" };
  return { url, env, comments, writes };
}
