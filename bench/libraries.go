package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// The halves of the ecosystem. Profiles of the first guide the tuning, and the second
// shows whether a gain is general.
const (
	tunedHalf   = "tuned on"
	heldOutHalf = "held out (†)"
)

// loadBundles reads a set's out folder, which it makes on first use. Delete that after
// changing a driver or a version.
func loadBundles(set string, options ...string) ([]workload, error) {
	bundles := filepath.Join(set, "out")
	if _, err := os.Stat(bundles); err != nil {
		if err := bundle(set, options); err != nil {
			return nil, fmt.Errorf("bundling the %s: %w", set, err)
		}
	}
	return loadScripts(set, bundles, filepath.Join(set, "drivers"))
}

func loadEcosystem() ([]workload, error) {
	list, err := loadBundles("ecosystem", "--platform=browser", `--define:process.env.NODE_ENV="production"`)
	for i := range list {
		list[i].half = [...]string{tunedHalf, heldOutHalf}[i%2]
	}
	return list, err
}

func bundle(folder string, options []string) error {
	esbuild := []string{"exec", "--no", "--", "esbuild", "drivers/*.js", "--bundle", "--format=iife", "--target=es2022", "--log-level=warning", "--outdir=out"}
	for _, args := range [][]string{{"ci", "--silent"}, append(esbuild, options...)} {
		cmd := exec.Command("npm", args...)
		cmd.Dir, cmd.Stdout, cmd.Stderr = folder, os.Stderr, os.Stderr
		if err := cmd.Run(); err != nil {
			return err
		}
	}
	return nil
}
