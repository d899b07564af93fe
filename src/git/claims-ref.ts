// Reads and swaps the one ref of a remote that holds a board's claims.
// A remote that cannot be used is a refusal with the code `unshared`.
import { CLAIMS_FILE, MOST_CLAIMS_BYTES, readClaimsFile } from '../core/documents/claims-file';
import { sha256 } from '../core/hash';
import { Refusal } from '../core/refusal';
import type { SharedClaim } from '../core/shared-claims';
import { preview, withoutControls } from '../core/text';
import { commitAt, commitClaims, initClaimsRepository } from '../store/claims-repository';
import type { Place } from '../store/place';
import { topOf, withScratch } from './paths';
import { type GitResult, tryGit } from './run';
import { CARRIED_REMOTE, type Route, withoutCredentials } from './unattended';

/** For each git alone, so that the time which this machine takes between them never counts against the remote. */
const PATIENCE_SECONDS = 8;
const MOST_FETCHES = 4;

const FETCHED = 'refs/fetched';
const SIGN_IN = /terminal prompts disabled|Authentication failed|Permission denied \(|Host key verification|error: 401/;
const REFUSED = /\[remote rejected\]|Permission to .* denied|error: 403/;
const LOCKED = /cannot lock ref|failed to lock|Unable to create .*\.lock/;
const STALE = /\(stale info\)/;
/** A host that names the commit in one request and sends it in the next denies one that was replaced in between. */
const REPLACED = /not our ref|want \w+ not valid/;

type Answer = GitResult & { isLate: boolean };

export interface FailedSwap {
  why: Refusal;
  /** The remote's words are those of a lost race. Only another reading tells for certain. */
  hasRival: boolean;
}

export interface Listing {
  /** Empty where the remote has no such ref. */
  commit: string;
  claims: SharedClaim[];
}

/** A board in a subfolder has a ref of its own, whose name does not give the folder away. */
export function claimsRef({ prefix }: Place): string {
  return `refs/gateboard/claims${prefix && `-${sha256(prefix).slice(0, 12)}`}`;
}

export class ClaimsRef {
  private readonly ref: string;

  constructor(
    private readonly place: Place,
    private readonly route: Route,
  ) {
    this.ref = claimsRef(place);
  }

  read(attempt = 1): Promise<Listing> {
    return this.inOwnRepository(async (gitDir) => {
      const only = ['--depth=1', '--no-tags', '--no-recurse-submodules', '--no-write-fetch-head', '--no-auto-gc'];
      const fetched = await this.git(gitDir, ['fetch', '-q', ...only, CARRIED_REMOTE, `+${this.ref}:${FETCHED}`]);
      if (fetched.stderr.includes(`couldn't find remote ref ${this.ref}`)) return { commit: '', claims: [] };
      if (REPLACED.test(fetched.stderr) && attempt < MOST_FETCHES) return this.read(attempt + 1);
      if (fetched.exitCode !== 0) throw this.failure(fetched);
      // git reads it, since it can be stopped in the middle of a file that unpacks to gigabytes.
      const file = await this.git(gitDir, ['cat-file', 'blob', `${FETCHED}:${CLAIMS_FILE}`]);
      if (file.exitCode === null && file.stdout.length <= MOST_CLAIMS_BYTES) throw this.failure(file);
      const claims = file.exitCode === 0 ? readClaimsFile(file.stdout.toString()) : undefined;
      if (!claims) throw new Refusal({ kind: 'claimsUnreadable', remote: this.route.remote, ref: this.ref });
      return { commit: await commitAt(gitDir, FETCHED), claims };
    });
  }

  swap(from: Listing, claims: readonly SharedClaim[]): Promise<FailedSwap | undefined> {
    return this.inOwnRepository(async (gitDir) => {
      const only = ['--no-verify', '--no-follow-tags', '--no-signed', '--recurse-submodules=no'];
      const lease = `--force-with-lease=${this.ref}:${from.commit}`;
      const refspec = `${await commitClaims(gitDir, claims)}:${this.ref}`;
      const pushed = await this.git(gitDir, ['push', '-q', ...only, lease, CARRIED_REMOTE, refspec]);
      if (pushed.exitCode === 0) return undefined;
      return { why: this.failure(pushed), hasRival: STALE.test(pushed.stderr) || LOCKED.test(pushed.stderr) };
    });
  }

  private inOwnRepository<Result>(use: (gitDir: string) => Promise<Result>): Promise<Result> {
    return withScratch(this.place, (gitDir) => initClaimsRepository(gitDir).then(() => use(gitDir)));
  }

  /** It starts at the top of the user's worktree, from where a relative address leads. */
  private async git(gitDir: string, args: string[]): Promise<Answer> {
    const signal = AbortSignal.timeout(PATIENCE_SECONDS * 1000);
    const result = await tryGit(topOf({ ...this.place, workDir: this.place.root }), args, {
      env: { ...this.route.env, GIT_DIR: gitDir },
      config: { 'core.hooksPath': '/dev/null', 'push.pushOption': '', 'push.negotiate': 'false' },
      limits: { signal, bytes: MOST_CLAIMS_BYTES },
    });
    return { ...result, isLate: signal.aborted };
  }

  private failure({ exitCode, stderr, isLate }: Answer): Refusal {
    const [{ remote }, { ref }] = [this.route, this];
    if (isLate) return new Refusal({ kind: 'remoteSlow', remote, seconds: PATIENCE_SECONDS });
    if (exitCode === null) return new Refusal({ kind: 'shareCutShort', remote });
    // What git adds to the failure of every transport names no cause.
    const [cause = ''] = stderr.slice(0, 4000).split(/\n(?:fatal: Could not read from remote|error: failed to push)/);
    const said = preview(withoutControls(withoutCredentials(cause).replaceAll('\r', '')), 240);
    if (SIGN_IN.test(stderr)) return new Refusal({ kind: 'remoteWantsSignIn', remote, said });
    if (LOCKED.test(stderr)) return new Refusal({ kind: 'remoteLocked', remote, ref });
    return new Refusal(
      REFUSED.test(stderr) ? { kind: 'remoteRefuses', remote, ref, said } : { kind: 'remoteAway', remote, said },
    );
  }
}
