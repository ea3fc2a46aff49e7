// The one request that the page makes.

export class NoAnswer extends Error {
  message = "The server does not answer. Start bats serve again: your text is still here.";
}

export async function explain(draft, signal) {
  const response = await fetch("api/explain", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ...draft, text: draft.text.toWellFormed() }),
    signal,
  }).catch(noAnswer);
  if (!response.ok && response.status !== 422) throw new Error(`The server failed (${response.status}).`);
  const answer = await response.json().catch(noAnswer);
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

function noAnswer() {
  throw new NoAnswer();
}
