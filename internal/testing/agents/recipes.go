package agents

import "fmt"

const dummyKey = "dummy-key-for-the-scripted-model"

type (
	variables map[string]string
	// files are named relative to the home.
	files map[string]string
)

type settings struct {
	args  []string
	env   variables
	files files
}

type recipe struct {
	// quiet keeps the CLI from looking for updates and the like.
	quiet               variables
	loggedIn, loggedOut settings
}

func recipes(url, key string) map[string]recipe {
	return map[string]recipe{
		"claude":   claude(url, key),
		"codex":    codex(url, key),
		"copilot":  copilot(url, key),
		"gemini":   gemini(url, key),
		"kimi":     kimi(url, key),
		"opencode": opencode(url, key),
		"qwen":     qwen(url, key),
	}
}

func claude(url, key string) recipe {
	const onboarded = `"hasCompletedOnboarding":true,"hasSeenAutoDefaultNotice":true`
	approved := key[max(len(key)-20, 0):]
	return recipe{
		quiet: variables{"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"},
		loggedIn: settings{
			env:   variables{"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": key},
			files: files{".claude.json": fmt.Sprintf(`{%s,"customApiKeyResponses":{"approved":[%q],"rejected":[]}}`, onboarded, approved)},
		},
		loggedOut: settings{files: files{".claude.json": "{" + onboarded + "}"}},
	}
}

func codex(url, key string) recipe {
	const quiet = "check_for_update_on_startup = false\n"
	config := quiet + fmt.Sprintf(`model_provider = "mock"

[model_providers.mock]
name = "mock"
base_url = %q
env_key = "MOCK_API_KEY"
wire_api = "responses"
`, url+"/v1")
	return recipe{
		loggedIn:  settings{env: variables{"MOCK_API_KEY": key}, files: files{".codex/config.toml": config}},
		loggedOut: settings{files: files{".codex/config.toml": quiet}},
	}
}

func copilot(url, key string) recipe {
	return recipe{
		quiet: variables{"COPILOT_AUTO_UPDATE": "false"},
		loggedIn: settings{env: variables{
			"COPILOT_OFFLINE": "true", "COPILOT_PROVIDER_BASE_URL": url + "/v1", "COPILOT_PROVIDER_API_KEY": key, "COPILOT_MODEL": "gpt-4.1",
		}},
	}
}

func gemini(url, key string) recipe {
	const quiet = `"general":{"enableAutoUpdate":false,"enableAutoUpdateNotification":false},"privacy":{"usageStatisticsEnabled":false}`
	return recipe{
		loggedIn: settings{
			env:   variables{"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": key},
			files: files{".gemini/settings.json": "{" + quiet + `,"security":{"auth":{"selectedType":"gemini-api-key"}}}`},
		},
		loggedOut: settings{files: files{".gemini/settings.json": "{" + quiet + "}"}},
	}
}

func kimi(url, key string) recipe {
	return recipe{
		quiet: variables{"KIMI_CODE_NO_AUTO_UPDATE": "1"},
		loggedIn: settings{env: variables{
			"KIMI_MODEL_PROVIDER_TYPE": "openai", "KIMI_MODEL_BASE_URL": url + "/v1", "KIMI_MODEL_API_KEY": key, "KIMI_MODEL_NAME": "mock-model",
		}},
	}
}

// opencode is set up by file, which leaves OPENCODE_CONFIG_CONTENT to the product.
func opencode(url, key string) recipe {
	config := fmt.Sprintf(`{"model":"mock/mock-model","provider":{"mock":{"npm":"@ai-sdk/openai-compatible",`+
		`"options":{"baseURL":%q,"apiKey":%q},"models":{"mock-model":{}}}}}`, url+"/v1", key)
	return recipe{
		quiet:    variables{"OPENCODE_DISABLE_MODELS_FETCH": "1", "OPENCODE_DISABLE_AUTOUPDATE": "1", "npm_config_offline": "true"},
		loggedIn: settings{files: files{".config/opencode/opencode.json": config}},
	}
}

func qwen(url, key string) recipe {
	quiet := files{".qwen/settings.json": `{"general":{"enableAutoUpdate":false},"privacy":{"usageStatisticsEnabled":false}}`}
	return recipe{
		loggedIn: settings{
			args:  []string{"--auth-type", "openai"},
			env:   variables{"OPENAI_BASE_URL": url + "/v1", "OPENAI_API_KEY": key, "OPENAI_MODEL": "mock-model"},
			files: quiet,
		},
		loggedOut: settings{files: quiet},
	}
}
