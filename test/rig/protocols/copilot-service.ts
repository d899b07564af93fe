// What the Copilot harness asks of its service before it will chat, by path. No account stands behind it.
export function copilotService(api: string): Record<string, object> {
  const limits = { max_context_window_tokens: 1_000_000, max_prompt_tokens: 900_000, max_output_tokens: 8000 };
  const supports = { tool_calls: true, streaming: true };
  const model = {
    object: 'model',
    id: 'scripted',
    name: 'Scripted',
    vendor: 'Test',
    version: '1',
    preview: false,
    is_chat_default: true,
    model_picker_enabled: true,
    policy: { state: 'enabled' },
    supported_endpoints: ['/chat/completions'],
    capabilities: { type: 'chat', family: 'scripted', tokenizer: 'o200k_base', supports, limits },
  };
  return {
    '/models': { data: [model] },
    '/copilot_internal/user': { login: 'test', copilot_plan: 'individual', chat_enabled: true, endpoints: { api } },
  };
}
