import { once } from 'node:events';
import type { Agent, IncomingMessage } from 'node:http';
import { request } from 'node:https';
import { text } from 'node:stream/consumers';

export interface JsonRequest {
  readonly method: 'GET' | 'POST' | 'DELETE';
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: string | undefined;
}

/** A response with a status other than 200. It has the fields of a `RequestFailure`. */
export class HttpError extends Error {
  readonly statusCode: number;
  readonly response: { readonly headers: Headers };

  constructor({ statusCode = 0, headersDistinct }: IncomingMessage, reason: string) {
    super(reason);
    this.statusCode = statusCode;
    this.response = {
      headers: new Headers(Object.entries(headersDistinct).map(([name, values]) => [name, `${values}`])),
    };
  }
}

/** A proxy's or a load balancer's response may not be JSON. */
function parseJsonBody(body: string) {
  try {
    return JSON.parse(body) ?? {};
  } catch {
    return {};
  }
}

/** Sends one request, and returns its JSON body. Rejects with an `HttpError` unless the status is 200. */
export async function requestJson<Body>(
  agent: Agent,
  url: URL,
  { method, headers, body }: JsonRequest,
  signal: AbortSignal,
): Promise<Partial<Body>> {
  const outgoing = request(url, { method, agent, signal, headers }).on('error', () => {});
  const [response] = (await once(outgoing.end(body), 'response')) as [IncomingMessage];
  const json = parseJsonBody(await text(response));
  if (response.statusCode === 200) return json;
  throw new HttpError(response, String(json.error_description ?? json.error ?? json.message ?? 'no reason given'));
}
