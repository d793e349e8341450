package config

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/codemode/internal/secrets"
)

func TestWhatCountsAsASecret(t *testing.T) {
	t.Setenv("FROM_THE_SHELL", "correct-horse")
	servers, err := Parse([]byte(`{"mcpServers": {"a": {"command": "x",
		"args": ["-y", "@scope/server-files@2026.8.31", "/srv/data-2026-01-01-backup", "--api-key", "flagged", "--token=joined", "--region", "us-east-1",
			"postgres://app:db%40pass@localhost/shop", "--header", "Authorization: Bearer in-an-arg"],
		"env": {"KEY": "plainly", "ANY": "a1b2c3d4e5f6g7h8", "GITHUB_PAT": "${env:FROM_THE_SHELL}", "PASSWORD": "with\"quote", "NODE_ENV": "production",
			"MAX_TOKENS": 4096, "FILE_PATH": "/var/lib/memory-2026.json", "PRIVATE_KEY": "-----BEGIN-----\nMIIEvQIBADANBgkqhkiG9w0\n-----END-----"}},
		"b": {"url": "https://wiki.example/s/Zm9vYmFy12345678/mcp?api_key=in+query&format=compact",
			"headers": {"Authorization": "Basic dXNlcjpwYXNz", "Cookie": "sid=crumbs; theme=dark", "Accept-Language": "english"}}}}`))
	require.NoError(t, err)
	set := secrets.NewSet(append(servers[0].Secrets(), servers[1].Secrets()...))
	for _, secret := range []string{"flagged", "joined", "db@pass", "in-an-arg", "plainly", "a1b2c3d4e5f6g7h8", "correct-horse", `with"quote`, `with\"quote`,
		"MIIEvQIBADANBgkqhkiG9w0", "Zm9vYmFy12345678", "in query", "in+query", "dXNlcjpwYXNz", "crumbs"} {
		assert.Equal(t, "is [secret].", set.Hide("is "+secret+"."))
	}
	const harmless = "@scope/server-files@2026.8.31 /srv/data-2026-01-01-backup us-east-1 localhost/shop production 4096 /var/lib/memory-2026.json compact english dark Bearer"
	assert.Equal(t, harmless, set.Hide(harmless))
}

func TestAConfigCannotStartItself(t *testing.T) {
	config := []byte(`{"mcpServers": {"djs": {"command": "djs"}}}`)
	servers, err := Parse(config)
	require.NoError(t, err)
	t.Setenv(ancestorsVariable, servers[0].ancestors)
	_, err = Parse(config)
	assert.ErrorContains(t, err, "reads it again")
	_, err = Parse([]byte(`{"mcpServers": {}}`))
	assert.NoError(t, err)
}
