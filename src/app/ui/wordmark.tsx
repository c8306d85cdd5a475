export function Wordmark() {
  return (
    <span class="py-wordmark">
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path fill="#ffd08a" d="M12 1l9.5 5.5L12 12 2.5 6.5z" />
        <path fill="#ffa630" d="M2.5 6.5L12 12v11l-9.5-5.5z" />
        <path fill="#c9741a" d="M21.5 6.5L12 12v11l9.5-5.5z" />
      </svg>
      Propyard
    </span>
  );
}
