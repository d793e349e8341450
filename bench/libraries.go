package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// builtBundles is made on first use. Delete it after changing a driver or a version.
const builtBundles = "libraries/out"

func loadLibraries(bundles string) ([]workload, error) {
	if bundles == "" {
		bundles = builtBundles
		if _, err := os.Stat(bundles); err != nil {
			if err := bundleLibraries(); err != nil {
				return nil, fmt.Errorf("bundling the libraries: %w", err)
			}
		}
	}
	return loadScripts("libraries", bundles, filepath.Join("libraries", "drivers"))
}

func bundleLibraries() error {
	for _, args := range [][]string{
		{"ci", "--silent"},
		{"exec", "--no", "--", "esbuild", "drivers/*.js", "--bundle", "--format=iife", "--target=es2022", "--log-level=warning", "--outdir=out"},
	} {
		cmd := exec.Command("npm", args...)
		cmd.Dir, cmd.Stdout, cmd.Stderr = "libraries", os.Stderr, os.Stderr
		if err := cmd.Run(); err != nil {
			return err
		}
	}
	return nil
}
