// The config files of a node. Each login has only the rights that the manual asks for.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { stringify } from "yaml";

export const DISTRIBUTIONS = ["opensearch", "opensearch-security", "elasticsearch"] as const;
export type Distribution = (typeof DISTRIBUTIONS)[number];

const LOGINS = ["operator", "reader", "writer"] as const;
export type Login = (typeof LOGINS)[number];

export const PASSWORD = "parcel-password";
const BCRYPT = "$2a$04$abcdefghijklmnopqrstuuT2oGb37wsF7C8AeFeczh6Ayub6.JXg.";

const perLogin = (value: (login: Login) => object) => Object.fromEntries(LOGINS.map((login) => [login, value(login)]));

function keyFiles() {
  const folder = dirname(process.env.NODE_EXTRA_CA_CERTS!);
  return Object.fromEntries(["node.key", "node.pem"].map((file) => [file, readFileSync(join(folder, file))]));
}

function securedOpenSearch(node: object) {
  const tls = { pemcert_filepath: "node.pem", pemkey_filepath: "node.key", pemtrustedcas_filepath: "node.pem" };
  const security = {
    ssl: { transport: tls, http: { enabled: true, ...tls } },
    nodes_dn: ["CN=node"],
    allow_default_init_securityindex: true,
  };
  const role = (cluster: string[], pattern: string, actions: string[]) => ({
    cluster_permissions: cluster,
    index_permissions: [{ index_patterns: [pattern], allowed_actions: actions }],
  });
  const roles = {
    operator: role(["*"], "*", ["*"]),
    reader: role(["cluster_composite_ops_ro"], "wherefix-*", ["read"]),
    writer: role(["cluster_composite_ops"], "wherefix-*", ["crud", "create_index", "indices:admin/refresh*"]),
  };
  const file = (type: string, content: object) => stringify({ _meta: { type, config_version: 2 }, ...content });
  return {
    ...keyFiles(),
    "opensearch.yml": stringify({ ...node, plugins: { security } }, { aliasDuplicateObjects: false }),
    "opensearch-security/roles.yml": file("roles", roles),
    "opensearch-security/roles_mapping.yml": file(
      "rolesmapping",
      perLogin((login) => ({ users: [login] })),
    ),
    "opensearch-security/internal_users.yml": file(
      "internalusers",
      perLogin(() => ({ hash: BCRYPT })),
    ),
  };
}

function securedElasticsearch(node: object) {
  const tls = () => ({
    ssl: { enabled: true, key: "node.key", certificate: "node.pem", certificate_authorities: ["node.pem"] },
  });
  const roles = {
    operator: { cluster: ["all"], indices: [{ names: ["*"], privileges: ["all"] }] },
    reader: { cluster: ["manage_own_api_key"], indices: [{ names: ["wherefix-*"], privileges: ["read"] }] },
    writer: { indices: [{ names: ["wherefix-*"], privileges: ["read", "write", "create_index", "maintenance"] }] },
  };
  return {
    ...keyFiles(),
    "elasticsearch.yml": stringify({ ...node, "xpack.security": { enabled: true, transport: tls(), http: tls() } }),
    "roles.yml": stringify(roles),
    users: LOGINS.map((login) => `${login}:${BCRYPT}\n`).join(""),
    users_roles: LOGINS.map((login) => `${login}:${login}\n`).join(""),
  };
}

/** `ports` holds the transport port of every node, by its name. */
export function settingsOf(distribution: Distribution, name: string, ports: Record<string, number>) {
  const managers = distribution === "elasticsearch" ? "master" : "cluster_manager";
  const node = {
    "node.name": name,
    "transport.port": ports[name],
    "discovery.seed_hosts": Object.values(ports).map((port) => `127.0.0.1:${port}`),
    [`cluster.initial_${managers}_nodes`]: Object.keys(ports),
  };
  if (distribution === "opensearch") return { "opensearch.yml": stringify(node) };
  return distribution === "elasticsearch" ? securedElasticsearch(node) : securedOpenSearch(node);
}
