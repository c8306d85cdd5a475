import type { MissingAsset, Progress } from '../../world/layer.ts';

export function LoadingBar({ progress: { label, fraction } }: { progress: Progress }) {
  const percent = Math.round(fraction * 100);
  return (
    <div class="py-loading py-panel" role="progressbar" aria-label="Loading" aria-valuenow={percent}>
      <span>{label}</span>
      <span>{percent}%</span>
      <div>
        <i style={{ width: `${percent}%` }} />
      </div>
    </div>
  );
}

export function Problem({ text, onDismiss }: { text: string; onDismiss?: () => void }) {
  return (
    <div class="py-problem py-panel">
      <p role="alert">{text}</p>
      {onDismiss && (
        <button type="button" aria-label="Dismiss" onClick={onDismiss}>
          ×
        </button>
      )}
    </div>
  );
}

function countMissing(missing: readonly MissingAsset[]): string {
  return `${missing.length} missing ${missing.length === 1 ? 'asset' : 'assets'}`;
}

export function MissingNotice({ missing }: { missing: readonly MissingAsset[] }) {
  return (
    <details class="py-missing">
      <summary class="py-button">{countMissing(missing)}</summary>
      <div class="py-panel">
        <p>
          This world uses files that it does not carry, so stand-ins are drawn. Drop the game’s VPKs here, or start with{' '}
          <code>--mount</code> and the game’s folder.
        </p>
        <ul>
          {missing.map(({ kind, path, problem }) => (
            <li key={`${kind} ${path}`}>
              <span>{kind}</span>
              <span>
                {path}
                {problem && <em>{problem}</em>}
              </span>
            </li>
          ))}
        </ul>
      </div>
    </details>
  );
}
